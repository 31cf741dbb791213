// Everything that a button or a key can ask for, each described once.
#pragma once

#include <functional>
#include <span>

#include "ui/widgets/controls.h"

namespace tw::ui {

struct Command {
    // Some keys mean something else in a text field, and are left to one while it is active.
    enum class Reach { outside_text, outside_dialogs, anywhere };

    std::string_view name;
    std::string_view icon;
    std::string_view label;
    std::string_view keys;  // As "Ctrl+Shift+S".
    Reach reach;
    std::function<void()> run;
    std::function<bool()> enabled;
    std::function<bool()> is_on;  // If it is a switch.
};

class Commands {
public:
    explicit Commands(std::vector<Command> all) : all_(std::move(all)) {}

    std::span<const Command> all() const { return all_; }
    // Null if there is none.
    const Command* for_keys(std::string_view keys) const;
    void run(std::string_view name) const;

    void menu_item(std::string_view name) const;
    // With an empty `label` it shows the icon alone.
    void button(std::string_view name, std::string_view label = {}, Look look = Look::quiet,
                float width = 0) const;

private:
    const Command& named(std::string_view name) const;

    std::vector<Command> all_;
};

}  // namespace tw::ui
