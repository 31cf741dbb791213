#include "ui/panels/viewport/shape_card.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/explore/planting.h"
#include "core/document/explore/ready_shapes.h"
#include "core/document/table/table.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/menus.h"

namespace tw::ui {

void ShapeCard::draw_adder(const char* name, const char* label,
                           std::initializer_list<ShapeRole> roles) {
    const std::string list = fmt::format("shape.add:{}", name);
    ImGui::PushFont(theme::small_font());
    const bool opens = button(list, fmt::format("+ {}", label), Look::plain, card_column(4));
    ImGui::PopFont();
    if (opens) ImGui::OpenPopup(list.c_str());
    if (!begin_list_below(list, theme::em(12))) return;
    const Tree& tree = *live_.tree();
    const std::vector<ReadyShape> all = ready_shapes(session_.document(), tree.skeleton->bounds);
    for (const ShapeRole role : roles) {
        const Choice& choice = item_row_at("shapes", "role").choices[static_cast<int>(role)];
        const SceneShape sample{.role = role};
        const bool takes_mesh = sample.is_touched() || role == ShapeRole::obstacle ||
                                role == ShapeRole::crown || sample.cuts();
        if (role != *roles.begin() && takes_mesh) ImGui::Separator();
        for (ReadyShape ready : all) {
            if (ready.shape.role != role ||
                !list_item(fmt::format("shape.add={}", ready.name), ready.name, false))
                continue;
            if (sample.is_of_set() && !sample.is_touched())
                ready.shape.position +=
                    tree.environment->origin + kUp * tree.environment->set.level;
            picking_.add_shape(ready.shape);
        }
        const std::string own = role == ShapeRole::ground     ? "Your mesh to stand on…"
                                : role == ShapeRole::support  ? "Your mesh to climb…"
                                : role == ShapeRole::obstacle ? "Your mesh to avoid…"
                                                              : "Your own mesh…";
        if (takes_mesh && list_item(fmt::format("shape.add=mesh.{}", choice.name), own, false))
            browser_.ask({.title = "Choose a shape",
                          .verb = "Choose",
                          .extensions = item_row_at("shapes", "mesh").extensions,
                          .accept = [this, role](const Path& path) {
                              picking_.add_shape(own_shape(role, path.string()));
                          }});
    }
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
    draw_rows({"form", "unit", "up", "wires", "looseness", "strength", "size", "least_level",
               "most_level", "cut.age", "cut.every", "pollards"});
    if (fills_crown(session_.document()) && session_.document().shapes[index].holds_crown())
        rows_.draw_row(param_at("direction.fullness"), nullptr);
    if (section_heading("More", !shows_more_)) shows_more_ = !shows_more_;
    if (shows_more_)
        draw_rows({"cut.until", "position", "turn", "scale", "direction", "role", "mesh", "finish",
                   "shown"});
    SceneShape copy = session_.document().shapes[index];
    copy.position = as_stored(copy.position + Vec3(0.15F * live_.tree()->skeleton->scale, 0, 0));
    if (button("shape.duplicate", "Duplicate", Look::plain, card_column(2)))
        picking_.add_shape(copy);
    ImGui::SameLine();
    commands_.button("remove", "Remove", Look::plain, card_column(2));
}

void ShapeCard::draw() {
    ImGui::BeginDisabled(session_.document().shapes.size() == kMostShapes);
    using enum ShapeRole;
    draw_adder("crown", "Crown", {crown, pad, trellis});
    ImGui::SameLine();
    draw_adder("set", "Set", {ground, support, obstacle, neighbour});
    ImGui::SameLine();
    draw_adder("shears", "Shears", {shears});
    ImGui::SameLine();
    draw_adder("force", "Force", {direction, attractor, twist});
    ImGui::EndDisabled();
    if (picking_.shape && picking_.picked_shape() != nullptr) {
        draw_settings(*picking_.shape);
        return;
    }
    card_hint(session_.document().shapes.empty()
                  ? "The plant fills a crown, and stands on, climbs or avoids its set. Shears cut "
                    "it back, and a force bends it."
                  : "Click the dot in a shape to pick it.");
}

}  // namespace tw::ui
