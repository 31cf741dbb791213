#include "ui/commands/commands.h"

#include <fmt/core.h>

#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

bool is_enabled(const Command& command) {
    return !command.enabled || command.enabled();
}

bool is_on(const Command& command) {
    return command.is_on && command.is_on();
}

}  // namespace

const Command& Commands::named(std::string_view name) const {
    return all_.at(std::ranges::find(all_, name, &Command::name) - all_.begin());
}

const Command* Commands::for_keys(std::string_view keys) const {
    const auto found = std::ranges::find(all_, keys, &Command::keys);
    return keys.empty() || found == all_.end() ? nullptr : &*found;
}

void Commands::run(std::string_view name) const {
    if (const Command& command = named(name); is_enabled(command)) command.run();
}

void Commands::button(std::string_view name, std::string_view label, Look look, float width) const {
    const Command& command = named(name);
    ImGui::BeginDisabled(!is_enabled(command));
    const bool pressed = ui::button(
        name,
        label.empty() ? std::string(command.icon) : fmt::format("{}  {}", command.icon, label),
        is_on(command) ? Look::chosen : look, width);
    ImGui::EndDisabled();
    tooltip(command.label, command.keys);
    if (pressed) command.run();
}

void Commands::menu_item(std::string_view name) const {
    const Command& command = named(name);
    const bool pressed =
        ImGui::MenuItem(std::string(command.label).c_str(), keys_as_labelled(command.keys).c_str(),
                        is_on(command), is_enabled(command));
    mark(fmt::format("item:{}", name));
    if (pressed) command.run();
}

}  // namespace tw::ui
