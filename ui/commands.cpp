#include "ui/commands.h"

#include "ui/export_jobs.h"
#include "ui/panels/export_dialog.h"
#include "ui/panels/file_dialogs.h"
#include "ui/panels/shaping.h"

namespace tw::ui {
namespace {

void flip(bool& value) {
    value = !value;
}

void quit(Workbench& bench) {
    bench.browser.cancel();
    bench.sheet = Sheet::none;
    // Asked twice, it waits no longer.
    bench.wants_to_quit = !bench.wants_to_quit;
    if (!bench.wants_to_quit) bench.quit();
}

void look_from(Workbench& bench, float azimuth, float elevation) {
    bench.view.turns = false;
    bench.view.camera.azimuth = azimuth;
    bench.view.camera.elevation = elevation;
    bench.frame_tree();
}

void switch_projection(Workbench& bench) {
    flip(bench.view.camera.orthographic);
    bench.view.camera.keep_above_ground();
}

bool has_selection(const Workbench& bench) {
    return bench.selected_stem() != nullptr;
}

bool has_parent(const Workbench& bench) {
    const Stem* stem = bench.selected_stem();
    return stem != nullptr && stem->parent != kNoStem;
}

// clang-format off
constexpr std::array<Command, 27> kCommands{{
    {"gallery", icon::kLayers, "Choose a tree…", "Ctrl+G", [](Workbench& bench) { bench.sheet = Sheet::gallery; }},
    {"open", icon::kOpen, "Open a file…", "Ctrl+O", ask_to_open},
    {"save", icon::kSave, "Save", "Ctrl+S", [](Workbench& bench) { save_then(bench, {}); }},
    {"save_as", icon::kSaveAs, "Save as…", "Ctrl+Shift+S", [](Workbench& bench) { ask_to_save(bench, {}); }},
    {"save_preset", icon::kSaveAs, "Save to your presets…", "", ask_to_save_preset},
    {"export", icon::kExport, "Export…", "Ctrl+E", ask_to_export},
    {"blender", icon::kCube, "Open in Blender", "Ctrl+B", send_to_blender},
    {"screenshot", icon::kCamera, "Save a picture…", "F12", ask_for_screenshot},
    {"lod_sheet", icon::kCamera, "Save a sheet of LODs…", "Shift+F12", ask_for_lod_sheet},
    {"undo", icon::kUndo, "Undo", "Ctrl+Z", [](Workbench& bench) { bench.session.undo(); },
     [](const Workbench& bench) { return bench.session.history().undoable() != nullptr; }},
    {"redo", icon::kRedo, "Redo", "Ctrl+Shift+Z", [](Workbench& bench) { bench.session.redo(); },
     [](const Workbench& bench) { return bench.session.history().redoable() != nullptr; }},
    {"new_seed", icon::kShuffle, "New seed", "Ctrl+R", [](Workbench& bench) { bench.session.new_seed(); }},
    {"variations", icon::kGrid, "Variations…", "Ctrl+D", [](Workbench& bench) { bench.sheet = Sheet::variations; }},
    {"quit", icon::kClose, "Quit", "Ctrl+Q", quit},
    {"search", icon::kSearch, "Find a setting", "Ctrl+F", [](Workbench& bench) { bench.wants_search = true; }},
    {"parent", icon::kUp, "Pick what it grows on", "Up", select_parent, has_parent},
    {"prune", icon::kScissors, "Cut at mark", "P", [](Workbench& bench) { prune_selection(bench, false); }, has_selection},
    {"remove", icon::kTrash, "Remove the branch", "Delete", [](Workbench& bench) { prune_selection(bench, true); }, has_selection},
    {"frame", icon::kFrame, "Frame the tree", "F", [](Workbench& bench) { bench.frame_tree(); }},
    {"front", "", "Front view", "1", [](Workbench& bench) { look_from(bench, 0, 0); }},
    {"side", "", "Side view", "3", [](Workbench& bench) { look_from(bench, 90, 0); }},
    {"top", "", "Top view", "7", [](Workbench& bench) { look_from(bench, 0, 90); }},
    {"orthographic", "", "Orthographic", "5", switch_projection, nullptr,
     [](const Workbench& bench) { return bench.view.camera.orthographic; }},
    {"turntable", icon::kTurn, "Turntable", "T", [](Workbench& bench) { flip(bench.view.turns); }, nullptr,
     [](const Workbench& bench) { return bench.view.turns; }},
    {"leaves", icon::kLeaf, "Show leaves", "L", [](Workbench& bench) { flip(bench.view.show_leaves); }, nullptr,
     [](const Workbench& bench) { return bench.view.show_leaves; }},
    {"wind", icon::kPlay, "Play the wind", "W", [](Workbench& bench) { flip(bench.view.wind_plays); }, nullptr,
     [](const Workbench& bench) { return bench.view.wind_plays; }},
    {"help", "", "Mouse and keys", "F1", [](Workbench& bench) { bench.sheet = Sheet::help; }},
}};
// clang-format on

const Command& command_named(std::string_view name) {
    return kCommands.at(std::ranges::find(kCommands, name, &Command::name) - kCommands.begin());
}

bool is_enabled(const Command& command, const Workbench& bench) {
    return command.enabled == nullptr || command.enabled(bench);
}

bool is_on(const Command& command, const Workbench& bench) {
    return command.is_on != nullptr && command.is_on(bench);
}

}  // namespace

std::span<const Command> all_commands() {
    return kCommands;
}

const Command* command_for_keys(std::string_view keys) {
    const auto* const found = std::ranges::find(kCommands, keys, &Command::keys);
    return keys.empty() || found == kCommands.end() ? nullptr : found;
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
        is_on(command, bench) ? Look::chosen : look, width);
    ImGui::EndDisabled();
    tooltip(command.label, command.keys);
    if (pressed) command.run(bench);
}

void command_item(Workbench& bench, std::string_view name) {
    const Command& command = command_named(name);
    const bool pressed =
        ImGui::MenuItem(std::string(command.label).c_str(), std::string(command.keys).c_str(),
                        is_on(command, bench), is_enabled(command, bench));
    mark(fmt::format("item:{}", name));
    if (pressed) command.run(bench);
}

}  // namespace tw::ui
