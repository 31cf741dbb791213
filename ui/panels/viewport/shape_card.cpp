#include "ui/panels/viewport/shape_card.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/explore/ready_shapes.h"
#include "core/document/table/table.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/menus.h"

namespace tw::ui {

void ShapeCard::draw_adder(ShapeRole role) {
    const Choice& choice = item_row_at("shapes", "role").choices[static_cast<int>(role)];
    const std::string name = fmt::format("shape.add:{}", choice.name);
    ImGui::PushFont(theme::small_font());
    const bool opens = button(name, fmt::format("+ {}", choice.label), Look::plain, card_column(4));
    ImGui::PopFont();
    if (opens) ImGui::OpenPopup(name.c_str());
    if (!begin_list_below(name, theme::em(10))) return;
    for (const ReadyShape& ready :
         ready_shapes(session_.document(), live_.tree()->skeleton->bounds)) {
        const ShapeRole own = ready.shape.role;
        const bool belongs = role == (own == ShapeRole::neighbour ? ShapeRole::obstacle
                                      : own == ShapeRole::pad     ? ShapeRole::crown
                                                                  : own);
        if (belongs && list_item(fmt::format("shape.add={}", ready.name), ready.name, false))
            picking_.add_shape(ready.shape);
    }
    if (role != ShapeRole::trellis && list_item("shape.add=mesh", "Your own mesh…", false))
        browser_.ask({.title = "Choose a shape",
                      .verb = "Choose",
                      .extensions = item_row_at("shapes", "mesh").extensions,
                      .accept = [this, role](const Path& path) {
                          picking_.add_shape({.role = role, .mesh = path.string()});
                      }});
    ImGui::EndPopup();
}

void ShapeCard::draw_settings(std::size_t index) {
    // The many that do not apply to a shape would hide the few that do.
    const auto draw_rows = [&](std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            const Param row = row_of_item("shapes", index, key);
            if (row.why_idle(session_.document()) == nullptr) rows_.draw_row(row, nullptr);
        }
    };
    draw_rows(
        {"form", "scale", "up", "wires", "looseness", "size", "cut.age", "cut.every", "pollards"});
    if (fills_crown(session_.document()) && session_.document().shapes[index].holds_crown())
        rows_.draw_row(param_at("direction.fullness"), nullptr);
    if (section_heading("More", !shows_more_)) shows_more_ = !shows_more_;
    if (shows_more_) draw_rows({"cut.until", "position", "turn", "role", "mesh", "shown"});
    SceneShape copy = session_.document().shapes[index];
    copy.position = as_stored(copy.position + Vec3(0.15F * live_.tree()->skeleton->scale, 0, 0));
    if (button("shape.duplicate", "Duplicate", Look::plain, card_column(2)))
        picking_.add_shape(copy);
    ImGui::SameLine();
    commands_.button("remove", "Remove", Look::plain, card_column(2));
}

void ShapeCard::draw() {
    ImGui::BeginDisabled(session_.document().shapes.size() == kMostShapes);
    for (const ShapeRole role :
         {ShapeRole::crown, ShapeRole::obstacle, ShapeRole::trellis, ShapeRole::shears}) {
        if (role != ShapeRole::crown) ImGui::SameLine();
        draw_adder(role);
    }
    ImGui::EndDisabled();
    if (picking_.shape && picking_.picked_shape() != nullptr) {
        draw_settings(*picking_.shape);
        return;
    }
    card_hint(session_.document().shapes.empty()
                  ? "The tree fills a crown, grows around an "
                    "obstacle, is trained flat along a trellis, and is cut back to shears."
                  : "Click the dot in a shape to pick it.");
}

}  // namespace tw::ui
