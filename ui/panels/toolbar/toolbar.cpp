#include "ui/panels/toolbar/toolbar.h"

#include "core/document/table/table.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/menus.h"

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

void draw_tree_tools(Session& session, ParamRows& rows, const Commands& commands, bool roomy) {
    const float width = em(roomy ? 13.5F : 11);
    if (button("presets", "", Look::plain, width)) commands.run("gallery");
    tooltip("Choose a plant", "Ctrl+G");
    const Rect item = last_item();
    text_in({item.lower, item.upper - Vec2(em(1.2F), 0)},
            (session.has_unsaved_changes() ? "• " : "") + session.document().name, 0);
    text_over_item(icon::kDown, 1 - em(0.55F) / width, theme::kDim);
    ImGui::SameLine(0, em(0.8F));
    ImGui::AlignTextToFramePadding();
    text("Seed", theme::kDim);
    ImGui::SameLine();
    rows.draw_control(param_at("seed"), em(4.2F));
    ImGui::SameLine(0, em(0.2F));
    commands.button("new_seed", "", Look::plain);
    ImGui::SameLine();
    commands.button("variations", roomy ? "Variations" : "", Look::plain);
    ImGui::SameLine(0, em(0.8F));
    commands.button("undo");
    ImGui::SameLine(0, 0);
    commands.button("redo");
    ImGui::SameLine(0, 0);
    draw_history(session);
}

}  // namespace

void draw_toolbar(Session& session, ParamRows& rows, const Commands& commands, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.65F), em(0.38F)});
    begin_area("toolbar", area, theme::kBar, {0, (area.size().y - ImGui::GetFrameHeight()) / 2});
    ImGui::PushFont(theme::large_font());
    text_in({area.lower, {em(3), area.upper.y}}, icon::kTree, 0.6F, theme::kAccent);
    ImGui::PopFont();
    // In a narrow window the buttons keep only their icons.
    const bool roomy = area.size().x >= em(78);
    ImGui::SetCursorPosX(menu_area(area).upper.x + em(0.2F));
    draw_tree_tools(session, rows, commands, roomy);
    ImGui::SameLine(area.size().x - em(roomy ? 22.6F : 13.2F));
    for (const auto& [name, label] :
         {std::pair{"save", "Save"}, {"screenshot", "Picture"}, {"blender", "Blender"}}) {
        commands.button(name, roomy ? label : "");
        ImGui::SameLine(0, 0);
    }
    ImGui::SameLine(area.size().x - em(6));
    commands.button("export", "Export", Look::primary);
    ImGui::End();
    ImGui::PopStyleVar();
}

Rect menu_area(Rect toolbar) {
    return {{em(2.6F), toolbar.lower.y}, {em(15.8F), toolbar.upper.y}};
}

}  // namespace tw::ui
