#include "ui/panels/toolbar.h"

#include "core/params/table.h"
#include "ui/commands.h"
#include "ui/panels/menus.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_history(Session& session) {
    if (button("history", icon::kHistory, Look::quiet)) ImGui::OpenPopup("history");
    tooltip("History");
    if (!begin_list_below("history", em(16))) return;
    text("History", theme::kDim, theme::heading_font());
    const History& history = session.history();
    for (std::size_t i = history.steps().size(); i-- > 0;) {
        // What has been undone is dim.
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, i > history.position() ? 0.5F : 1);
        const History::Step& step = history.steps()[i];
        if (list_item(fmt::format("history:{}", i),
                      step.label.empty() ? "Open " + step.document.name : step.label,
                      i == history.position()))
            session.go_to(i);
        ImGui::PopStyleVar();
    }
    ImGui::EndPopup();
}

void draw_tree_tools(Workbench& bench, bool roomy) {
    const float width = em(roomy ? 13.5F : 11);
    if (button("presets", "", Look::plain, width)) run_command(bench, "gallery");
    tooltip("Choose a tree", "Ctrl+G");
    const Rect item = last_item();
    text_in({item.lower, item.upper - Vec2(em(1.2F), 0)},
            (bench.session.has_unsaved_changes() ? "• " : "") + bench.session.document().name, 0);
    text_over_item(icon::kDown, 1 - em(0.55F) / width, theme::kDim);
    ImGui::SameLine(0, em(0.8F));
    ImGui::AlignTextToFramePadding();
    text("Seed", theme::kDim);
    ImGui::SameLine();
    bench.rows.draw_control(param_at("seed"), em(4.2F));
    ImGui::SameLine(0, em(0.2F));
    command_button(bench, "new_seed", "", Look::plain);
    ImGui::SameLine();
    command_button(bench, "variations", roomy ? "Variations" : "", Look::plain);
    ImGui::SameLine(0, em(0.8F));
    command_button(bench, "undo");
    ImGui::SameLine(0, 0);
    command_button(bench, "redo");
    ImGui::SameLine(0, 0);
    draw_history(bench.session);
}

}  // namespace

void draw_toolbar(Workbench& bench, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.65F), em(0.38F)});
    begin_area("toolbar", area, theme::kBar, {0, (area.size().y - ImGui::GetFrameHeight()) / 2});
    const float menus_end = em(16);
    ImGui::PushFont(theme::large_font());
    text_in({area.lower, {em(3), area.upper.y}}, icon::kTree, 0.6F, theme::kAccent);
    ImGui::PopFont();
    // In a narrow window the buttons keep only their icons.
    const bool roomy = area.size().x >= em(78);
    ImGui::SetCursorPosX(menus_end);
    draw_tree_tools(bench, roomy);
    ImGui::SameLine(area.size().x - em(roomy ? 22.6F : 13.2F));
    for (const auto& [name, label] :
         {std::pair{"save", "Save"}, {"screenshot", "Picture"}, {"blender", "Blender"}}) {
        command_button(bench, name, roomy ? label : "");
        ImGui::SameLine(0, 0);
    }
    ImGui::SameLine(area.size().x - em(6));
    command_button(bench, "export", "Export", Look::primary);
    ImGui::End();
    draw_menus(bench, {{em(2.6F), area.lower.y}, {menus_end - em(0.2F), area.upper.y}});
    ImGui::PopStyleVar();
}

}  // namespace tw::ui
