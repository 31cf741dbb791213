#include "ui/panels/viewport/brush_tool.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/handles.h"

namespace tw::ui {
namespace {

// In dabs, so that one can see how much it covers.
void shade_stroke(const Screen& screen, const Stroke& stroke, ImU32 colour) {
    constexpr float kMostDabs = 40;  // Between two points.
    const ImU32 faint = (colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 22);
    for (std::size_t i = 0; i < stroke.path.size(); ++i) {
        const Vec3 from = stroke.path[i == 0 ? 0 : i - 1];
        const float dabs = std::clamp(
            std::round(2 * glm::distance(from, stroke.path[i]) / stroke.radius), 1.F, kMostDabs);
        for (int dab = 1; dab <= static_cast<int>(dabs); ++dab) {
            const Vec3 point = mix(from, stroke.path[i], static_cast<float>(dab) / dabs);
            if (const std::optional<Vec2> place = screen.place_of(point))
                ImGui::GetWindowDrawList()->AddCircleFilled(
                    to_im(*place), stroke.radius * screen.pixels_a_metre(point), faint, 20);
        }
    }
}

void draw_brush_strokes(const Screen& screen, std::span<const Stroke> strokes) {
    constexpr std::array kColours{theme::kError, theme::kWarning, theme::kAccent, theme::kDim,
                                  theme::kFill,  theme::kAccent,  theme::kError};
    for (const Stroke& stroke : strokes) {
        const ImU32 colour = kColours.at(static_cast<int>(stroke.brush));
        if (stroke.lies_on_surface()) shade_stroke(screen, stroke, colour);
        draw_path(screen, stroke.path, colour, theme::em(0.1F));
        if (const std::optional<Vec2> start = screen.place_of(stroke.path[0]))
            ImGui::GetWindowDrawList()->AddCircleFilled(to_im(*start), theme::em(0.2F), colour);
    }
}

}  // namespace

void BrushTool::follow(const Screen& screen, const Pointer& pointer) {
    const float pixels = tools_.brush_pixels * theme::scale();
    draw_brush_strokes(screen, session_.document().strokes);
    if (pointer.hovers || pointer.drags) {
        ImGui::GetWindowDrawList()->AddCircle(to_im(pointer.place), pixels, IM_COL32(0, 0, 0, 140),
                                              48, 3.5F);
        ImGui::GetWindowDrawList()->AddCircle(to_im(pointer.place), pixels, IM_COL32_WHITE, 48,
                                              1.5F);
    }
    if (!pointer.drags) trail_.clear();
    if (pointer.starts && session_.document().strokes.size() == kMostStrokes) {
        notices_.push_back(
            {fmt::format("A tree can have {} brush strokes", kMostStrokes), Tone::error});
        return;
    }
    if (!pointer.starts && trail_.empty()) return;
    if (pointer.starts) {
        // From within the crown, the middle may be behind the eye.
        const Vec3 middle = live_.tree()->skeleton->bounds.centre();
        middle_ = screen.place_of(middle) ? middle : view_.camera.target;
    }
    std::optional<Vec3> point = screen.point_at(pointer.place, middle_, screen.to_eye());
    if (const auto& touched = live_.tree()->skeleton->touches; tools_.brush.lies_on_surface()) {
        const std::optional<Contact> hit =
            touched ? screen.contact_at(pointer.place, *touched) : std::nullopt;
        // A stroke that starts beside a surface is taken to lie as deep as the plant.
        if (hit) point = hit->point;
        if (hit && trail_.empty()) middle_ = hit->point;
        if (!hit && !trail_.empty())
            point = screen.point_at(pointer.place, trail_.back(), screen.to_eye());
    }
    const float radius = pixels / screen.pixels_a_metre(middle_);
    if (!point || (!trail_.empty() && glm::distance(trail_.back(), *point) < radius / 4)) return;
    trail_.push_back(as_stored(*point));

    Stroke stroke = tools_.brush;
    stroke.path = with_fewer_points(trail_, radius / 6, kMostLinePoints);
    stroke.radius = std::clamp(radius, 0.001F, kMostPlace);
    constexpr float kAsGoodAsParallel = 300;  // In the tree's sizes.
    stroke.eye =
        view_.camera.orthographic
            ? middle_ + screen.to_eye() * (kAsGoodAsParallel * live_.tree()->skeleton->scale)
            : view_.camera.eye();
    stroke.eye = glm::clamp(stroke.eye, -1e6F, 1e6F);
    Document document = session_.history().current().document;
    const bool is_dated =
        stroke.brush == Brush::prune && has_history(document) && !fills_crown(document);
    stroke.when = is_dated ? CutDates{document.growth.age, stroke.when.every} : CutDates();
    document.strokes.push_back(stroke);
    session_.change(
        document,
        std::string(item_row_at("strokes", "brush").choices[static_cast<int>(stroke.brush)].label) +
            " with the brush");
}

void BrushTool::draw_settings() {
    Stroke& brush = tools_.brush;
    constexpr int kColumns = 4;
    const bool climbs = session_.document().is_climber() || has_vines(session_.document());
    if (brush.lies_on_surface() && !climbs) brush.brush = Brush::prune;
    ImGui::PushFont(theme::small_font());
    for (int index = 0; const Choice& choice : item_row_at("strokes", "brush").choices) {
        const Stroke own{static_cast<Brush>(index)};
        if (own.lies_on_surface() && !climbs) break;
        if (index++ % (climbs ? kColumns : kColumns + 1) > 0) ImGui::SameLine();
        if (button(fmt::format("brush={}", choice.name), choice.label,
                   own.brush == brush.brush ? Look::chosen : Look::plain,
                   card_column(climbs ? kColumns : kColumns + 1)))
            brush.brush = own.brush;
    }
    ImGui::PopFont();
    const ParamSpec size{.key = "brush.size",
                         .label = "Size",
                         .unit = Unit::pixels,
                         .type = Type::integer,
                         .range = {2, 500},
                         .slider = {8, 150}};
    if (const auto value =
            rows_.draw_loose(size, tools_.brush_pixels, row_label(size.label, false)))
        tools_.brush_pixels = static_cast<float>(*value);
    if (brush.brush == Brush::thin || brush.brush == Brush::thicken || brush.brush == Brush::moss) {
        const ParamSpec strength = item_row_at("strokes", "strength").named("brush.strength");
        if (const auto value =
                rows_.draw_loose(strength, brush.strength, row_label(strength.label, false)))
            brush.strength = static_cast<float>(*value);
    }
    if (brush.brush == Brush::prune && has_history(session_.document())) {
        const ParamSpec every = item_row_at("strokes", "cut.every").named("brush.every");
        if (const auto value =
                rows_.draw_loose(every, brush.when.every, row_label(every.label, false)))
            brush.when.every = static_cast<float>(*value);
        tooltip(every.help);
    }
    if (brush.lies_on_surface()) {
        card_hint(brush.brush == Brush::invite
                      ? "Paint on what it climbs. It makes for there, and spreads nowhere else."
                      : "Paint on what it climbs, such as a window. It grows around that.");
        return;
    }
    const ParamSpec& through = item_row_at("strokes", "through");
    row_label(through.label, false);
    toggle(brush.through);
    mark("brush.through");
    tooltip(through.help);
    card_hint("Drag over the crown. Right-drag orbits.");
}

}  // namespace tw::ui
