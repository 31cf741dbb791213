// Everything that a button or a key can ask for, each described once.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

struct Command {
    std::string_view name;
    std::string_view icon;
    std::string_view label;
    std::string_view keys;  // As "Ctrl+Shift+S".
    void (*run)(Workbench& bench);
    bool (*enabled)(const Workbench& bench) = nullptr;
    bool (*is_on)(const Workbench& bench) = nullptr;  // If it is a switch.
};

std::span<const Command> all_commands();

// Null if there is none.
const Command* command_for_keys(std::string_view keys);

void run_command(Workbench& bench, std::string_view name);

// In a menu.
void command_item(Workbench& bench, std::string_view name);

// With an empty `label` it shows the icon alone.
void command_button(Workbench& bench, std::string_view name, std::string_view label = {},
                    Look look = Look::quiet, float width = 0);

}  // namespace tw::ui
