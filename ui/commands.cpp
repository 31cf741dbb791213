#include "ui/commands.h"

#include "ui/panels/export_dialog.h"
#include "ui/panels/file_dialogs.h"

namespace tw::ui {
namespace {

void quit(Workbench& bench) {
    bench.session.end_gesture();
    bench.browser.cancel();
    (bench.session.has_unsaved_changes() ? bench.asks_to_quit : bench.quits) = true;
}

// clang-format off
constexpr std::array<Command, 14> kCommands{{
    {"open", icon::kOpen, "Open a tree", "Ctrl+O", ask_to_open},
    {"save", icon::kSave, "Save", "Ctrl+S", [](Workbench& bench) { save_then(bench, {}); }},
    {"save_as", icon::kSaveAs, "Save as", "Ctrl+Shift+S", [](Workbench& bench) { ask_to_save(bench, {}); }},
    {"export", icon::kExport, "Export a mesh for Blender or a game", "Ctrl+E", ask_to_export},
    {"blender", icon::kCube, "Open the tree in Blender, with the export dialog's choices", "Ctrl+B", send_to_blender},
    {"screenshot", icon::kCamera, "Save a picture of the view", "F12", ask_for_screenshot},
    {"lod_sheet", icon::kCamera, "Save one labelled picture of every level", "Shift+F12", ask_for_lod_sheet},
    {"undo", icon::kUndo, "Undo", "Ctrl+Z", [](Workbench& bench) { bench.session.undo(); },
     [](const Workbench& bench) { return bench.session.history().undoable() != nullptr; }},
    {"redo", icon::kRedo, "Redo", "Ctrl+Shift+Z", [](Workbench& bench) { bench.session.redo(); },
     [](const Workbench& bench) { return bench.session.history().redoable() != nullptr; }},
    {"new_seed", icon::kShuffle, "Another tree of the same species", "Ctrl+R", [](Workbench& bench) { bench.session.new_seed(); }},
    {"frame", icon::kFrame, "Frame the tree", "F", [](Workbench& bench) { bench.frame_tree(); }},
    {"leaves", icon::kLeaf, "Show or hide the leaves in this view", "L", [](Workbench& bench) { bench.view.show_leaves ^= true; }},
    {"wind", icon::kPlay, "Play or stop the wind", "W", [](Workbench& bench) { bench.view.wind_plays ^= true; }},
    {"quit", icon::kClose, "Quit", "Ctrl+Q", quit},
}};
// clang-format on

const Command& command_named(std::string_view name) {
    return kCommands.at(std::ranges::find(kCommands, name, &Command::name) - kCommands.begin());
}

bool is_enabled(const Command& command, const Workbench& bench) {
    return command.enabled == nullptr || command.enabled(bench);
}

}  // namespace

const Command* command_for_keys(std::string_view keys) {
    const auto* const found = std::ranges::find(kCommands, keys, &Command::keys);
    return found == kCommands.end() ? nullptr : found;
}

void run_command(Workbench& bench, std::string_view name) {
    const Command& command = command_named(name);
    if (is_enabled(command, bench)) command.run(bench);
}

void command_button(Workbench& bench, std::string_view name, std::string_view label, Look look,
                    float width) {
    const Command& command = command_named(name);
    ImGui::BeginDisabled(!is_enabled(command, bench));
    const bool pressed = button(
        name,
        label.empty() ? std::string(command.icon) : fmt::format("{}  {}", command.icon, label),
        look, width);
    ImGui::EndDisabled();
    tooltip(command.label, command.keys);
    if (pressed) command.run(bench);
}

}  // namespace tw::ui
