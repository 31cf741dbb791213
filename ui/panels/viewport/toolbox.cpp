#include "ui/panels/viewport/toolbox.h"

#include "core/document/explore/drawing.h"
#include "core/document/explore/ready_shapes.h"
#include "core/document/table/table.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

void Toolbox::draw_behind(const Screen& screen) {
    if (on_.tools.chosen == Tool::outline ||
        (on_.tools.chosen == Tool::draw && on_.view.camera.orthographic))
        outline_.draw_behind(screen);
}

void Toolbox::draw_over(const Screen& screen, const Pointer& pointer) {
    if (on_.view.display.is_transparent) outline_.draw_edge(screen);
    // A right-click is for stems, whatever the tool.
    if (on_.tools.chosen == Tool::pick || pointer.asks_for_menu)
        stem_handles_.point_at_stems(screen, pointer);
    if (!on_.picking.selection.empty()) on_.picking.shape.reset();
    if (on_.tools.chosen != Tool::draw || ImGui::IsPopupOpen("stem menu"))
        stem_handles_.draw_picked(screen);
    switch (on_.tools.chosen) {
        case Tool::pick: stem_handles_.drag_points(screen); break;
        case Tool::draw: pencil_.follow(screen, pointer); break;
        case Tool::brush: brush_.follow(screen, pointer); break;
        case Tool::shapes: shape_handles_.draw(screen); break;
        case Tool::outline: outline_.follow(screen, pointer); break;
        case Tool::plant: plant_.follow(screen, pointer); break;
    }
    const bool was_open = ImGui::IsPopupOpen("stem menu");
    stem_actions_.draw_menu(pointer.asks_for_menu);
    const bool keeps_stems = on_.tools.chosen == Tool::pick || on_.tools.chosen == Tool::draw;
    if (!keeps_stems && !was_open && !pointer.asks_for_menu) on_.picking.clear();
}

void Toolbox::draw_pencil_settings() {
    const bool is_climber = on_.session.document().is_climber();
    if (!is_climber) on_.rows.draw_row(param_at("direction.own_wood"), nullptr);
    if (!on_.picking.selection.empty() &&
        drawn_stem(on_.session.document(), on_.picking.selection.back().stem) != nullptr) {
        section_heading("The stem that you drew");
        stem_actions_.draw_drawn_rows();
    }
    card_hint(
        is_climber
            ? "Drag over what it climbs, to train a stem there. It grows on from that by itself."
            : "Drag up from the ground for a trunk, from wood for a limb, or from the foot along "
              "the "
              "ground for a root. Right-drag orbits, and L hides the leaves.");
}

void Toolbox::draw_panels(Rect area) {
    draw_tool_strip(on_.commands, area);
    const Rect corner{area.lower + Vec2(theme::em(0.7F), theme::em(3.4F)),
                      area.upper - theme::em(0.7F)};
    const Tool tool = on_.tools.chosen;
    if (tool == Tool::pick) {
        stem_actions_.draw_card(corner);
        return;
    }
    if (on_.view.layout() != Layout::one) return;
    constexpr std::array kTitles{"", "Draw", "Brush", "Shapes", "Outline", "Plant"};
    const SceneShape* shape = on_.picking.picked_shape();
    const bool closes = begin_card(kTitles.at(static_cast<int>(tool)),
                                   shape != nullptr ? name_of(*shape).substr(0, 26) : "", corner);
    if (tool == Tool::draw) draw_pencil_settings();
    if (tool == Tool::brush) brush_.draw_settings();
    if (tool == Tool::shapes) shape_card_.draw();
    if (tool == Tool::outline) outline_.draw_settings();
    if (tool == Tool::plant) plant_.draw_settings();
    ImGui::End();
    if (closes) on_.commands.run("tool:Pick");
}

}  // namespace tw::ui
