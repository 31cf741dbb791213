#include "ui/commands/command_table.h"

#include "core/document/file_kinds.h"
#include "core/files/scans/scan_file.h"
#include "ui/panels/dialogs/export_dialog.h"

namespace tw::ui {
namespace {

using enum Command::Reach;
using CommandList = std::vector<Command>;

// clang-format off
CommandList file_commands(Workspace& work) {
    const auto save_preset = [&] {
        work.navigation.sheet = Sheet::none;
        work.files.ask_to_save_copy(work.services.presets_folder);
    };
    const auto open_scan = [&] {
        std::vector<std::string> extensions = scan_extensions();
        add_new(extensions, mesh_extensions());
        work.browser.ask({.title = "Open a point cloud, a cylinder model or a trunk's mesh", .verb = "Open", .extensions = extensions,
                          .accept = [&](const Path& path) { work.scans.open(path); }});
    };
    return {
        {"gallery", icon::kLayers, "Choose a plant…", "Ctrl+G", outside_dialogs, [&] { work.navigation.sheet = Sheet::gallery; }},
        {"open", icon::kOpen, "Open a file…", "Ctrl+O", outside_dialogs, [&] { work.files.ask_to_open(); }},
        {"open_scan", icon::kOpen, "Start from a scan…", "", outside_dialogs, open_scan},
        {"save", icon::kSave, "Save", "Ctrl+S", outside_dialogs, [&] { work.files.save({}); }},
        {"save_as", icon::kSaveAs, "Save as…", "Ctrl+Shift+S", outside_dialogs, [&] { work.files.ask_to_save({}); }},
        {"save_zip", icon::kSaveAs, "Save as a zip, with its files…", "", outside_dialogs, [&] { work.files.ask_to_save_zip(); }},
        {"save_preset", icon::kSaveAs, "Save to your presets…", "", outside_dialogs, save_preset},
        {"export", icon::kExport, "Export…", "Ctrl+E", outside_dialogs,
         [&] { ask_to_export({work.session, work.exporter, work.browser, work.rows}); }},
        {"blender", icon::kCube, "Open in Blender", "Ctrl+B", outside_dialogs,
         [&] { work.blender.open_tree(work.view.shown_lod()); }},
        {"blender_addon", icon::kCube, "Install the Blender add-on", "", outside_dialogs, [&] { work.blender.install_addon(); }},
        {"screenshot", icon::kCamera, "Save a picture…", "F12", outside_dialogs, [&] { work.pictures.ask(false); }},
        {"animation", icon::kPlay, "Save an animation…", "", outside_dialogs, [&] { work.pictures.ask_for_animation(); }},
        {"lod_sheet", icon::kCamera, "Save a sheet of LODs…", "Shift+F12", outside_dialogs, [&] { work.pictures.ask(true); }},
    };
}

CommandList edit_commands(Workspace& work) {
    const auto has_stem = [&] { return work.picking.stem() != nullptr; };
    const auto has_parent = [&] { return work.picking.stem() != nullptr && work.picking.stem()->parent != kNoStem; };
    return {
        {"undo", icon::kUndo, "Undo", "Ctrl+Z", outside_text, [&] { work.session.undo(); },
         [&] { return work.session.history().undoable() != nullptr; }},
        {"redo", icon::kRedo, "Redo", "Ctrl+Shift+Z", outside_text, [&] { work.session.redo(); },
         [&] { return work.session.history().redoable() != nullptr; }},
        {"new_seed", icon::kShuffle, "New seed", "Ctrl+R", outside_dialogs, [&] { work.session.new_seed(); }},
        {"variations", icon::kGrid, "Variations…", "Ctrl+D", outside_dialogs, [&] { work.navigation.sheet = Sheet::variations; }},
        {"quit", icon::kClose, "Quit", "Ctrl+Q", anywhere, [&] { work.ask_to_quit(); }},
        {"search", icon::kSearch, "Find a setting", "Ctrl+F", outside_dialogs, [&] { work.navigation.wants_search = true; }},
        {"parent", icon::kUp, "Pick what it grows on", "Up", outside_text, [&] { work.picking.select_parent(); }, has_parent},
        {"prune", icon::kScissors, "Cut at mark", "P", outside_text, [&] { work.picking.prune(); }, has_stem},
        {"remove", icon::kTrash, "Remove", "Delete", outside_text, [&] { work.picking.remove(); },
         [=, &work] { return has_stem() || work.picking.picked_shape() != nullptr; }},
    };
}

CommandList tool_commands(Workspace& work) {
    const auto a_tool = [&work](Tool tool, const char* name, const char* icon, const char* label, const char* keys) {
        return Command{name, icon, label, keys, outside_text, [=, &work] { work.choose_tool(tool); }, {}, [=, &work] { return work.tools.chosen == tool; }};
    };
    return {
        a_tool(Tool::pick, "tool:Pick", icon::kHand, "Pick and bend stems", "V"),
        a_tool(Tool::draw, "tool:Draw", icon::kPencil, "Draw a trunk, limb or root", "D"),
        a_tool(Tool::brush, "tool:Brush", icon::kBrush, "Prune, thin, kill or paint", "B"),
        a_tool(Tool::shapes, "tool:Shapes", icon::kCube, "Crowns, sets, shears, forces", "S"),
        a_tool(Tool::outline, "tool:Outline", icon::kPicture, "Match a picture", "O"),
        a_tool(Tool::plant, "tool:Plant", icon::kTree, "Place it, or plant others", "G"),
    };
}

CommandList view_commands(TreeView& view, const Picking& picking, Navigation& navigation) {
    const auto frame = [&] {
        const Box picked = picking.bounds();
        picked.empty() ? view.frame_tree() : view.frame_box(picked);
    };
    const auto look_from = [&view](float azimuth, float elevation) {
        return [=, &view] {
            view.display.is_turntable_on = false;
            view.camera.azimuth = azimuth;
            view.camera.elevation = elevation;
            view.frame_tree();
        };
    };
    const auto switch_projection = [&] {
        view.camera.orthographic = !view.camera.orthographic;
        view.camera.keep_above_ground();
    };
    const auto a_switch = [](const char* name, const char* icon, const char* label, const char* keys, bool& value) {
        return Command{name, icon, label, keys, outside_text, [&value] { value = !value; }, {}, [&value] { return value; }};
    };
    return {
        {"frame", icon::kFrame, "Frame the pick or the tree", "F", outside_text, frame},
        {"front", "", "Front view", "1", outside_text, look_from(0, 0)},
        {"side", "", "Side view", "3", outside_text, look_from(90, 0)},
        {"top", "", "Top view", "7", outside_text, look_from(0, 90)},
        {"orthographic", "", "Orthographic", "5", outside_text, switch_projection, {}, [&] { return view.camera.orthographic; }},
        a_switch("turntable", icon::kTurn, "Turntable", "T", view.display.is_turntable_on),
        a_switch("leaves", icon::kLeaf, "Show leaves", "L", view.display.show_leaves),
        a_switch("wind", icon::kPlay, "Play the wind", "W", view.display.wind_plays),
        {"help", "", "Mouse and keys", "F1", outside_dialogs, [&] { navigation.sheet = Sheet::help; }},
    };
}
// clang-format on

}  // namespace

std::vector<Command> make_commands(Workspace& workspace) {
    CommandList all;
    for (const CommandList& group :
         {file_commands(workspace), edit_commands(workspace), tool_commands(workspace),
          view_commands(workspace.view, workspace.picking, workspace.navigation)})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

}  // namespace tw::ui
