#include "ui/panels/menus.h"

#include "ui/commands.h"
#include "ui/pages.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_menu(const char* name, const std::function<void()>& draw_items) {
    if (!ImGui::BeginMenu(name)) {
        mark(fmt::format("menu:{}", name));
        return;
    }
    draw_items();
    ImGui::EndMenu();
}

// An empty name is a line.
void draw_commands(Workbench& bench, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        name.empty() ? ImGui::Separator() : command_item(bench, name);
}

void draw_recent(Workbench& bench) {
    if (bench.settings.recent.empty()) text("Nothing yet", theme::kDim);
    for (const Path& path : std::vector(bench.settings.recent)) {
        if (list_item("recent:" + path.string(), path.filename().string(), false)) bench.open(path);
        tooltip(path.string());
    }
}

void draw_level_switches(ViewState& view) {
    for (int level = 0; level < kMarkedLevels; ++level) {
        const std::string name =
            name_of_stems(level) + (level == kMarkedLevels - 1 ? " and finer" : "");
        if (ImGui::MenuItem(name.c_str(), nullptr, !is_hidden(view.hidden_levels, level)))
            view.hidden_levels ^= 1U << static_cast<unsigned>(level);
    }
}

void draw_zooms(Workbench& bench) {
    for (const int zoom : {0, 100, 125, 150, 175, 200}) {
        const std::string name = zoom == 0 ? "Follow the screen" : fmt::format("{}%", zoom);
        if (ImGui::MenuItem(name.c_str(), nullptr, bench.settings.zoom == zoom)) {
            bench.settings.zoom = zoom;
            bench.save_settings();
        }
        mark("zoom:" + name);
    }
}

}  // namespace

void draw_menus(Workbench& bench, Rect area) {
    ImGui::SetNextWindowPos({area.lower.x, area.centre().y - ImGui::GetFrameHeight() / 2});
    ImGui::SetNextWindowSize({area.size().x, ImGui::GetFrameHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.7F), em(0.5F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.6F)});
    ImGui::Begin("menus", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (ImGui::BeginMenuBar()) {
        draw_menu("File", [&] {
            draw_commands(bench, {"gallery", "open"});
            draw_menu("Open recent", [&] { draw_recent(bench); });
            draw_commands(bench, {"", "save", "save_as", "save_preset", "", "export", "blender",
                                  "screenshot", "lod_sheet", "", "quit"});
        });
        draw_menu("Edit", [&] {
            draw_commands(bench, {"undo", "redo", "", "new_seed", "variations", "", "parent",
                                  "prune", "remove", "", "search"});
        });
        draw_menu("View", [&] {
            draw_commands(bench, {"frame", "front", "side", "top", "orthographic", "turntable", "",
                                  "leaves", "wind"});
            draw_menu("Show stems", [&] { draw_level_switches(bench.view); });
            ImGui::Separator();
            draw_menu("Interface size", [&] { draw_zooms(bench); });
        });
        draw_menu("Help", [&] { draw_commands(bench, {"help"}); });
        ImGui::EndMenuBar();
    }
    ImGui::End();
    ImGui::PopStyleVar(3);
}

}  // namespace tw::ui
