#include "ui/widgets/curve_field.h"

#include <fmt/core.h>
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

constexpr float kLeastGap = 0.01F;  // Between two points, along the curve.

// Between a curve's points and the screen.
struct CurveArea {
    Rect area;
    Range span;

    Vec2 place_of(Vec2 point) const {
        const auto height = static_cast<float>((point.y - span.min) / (span.max - span.min));
        return area.lower + area.size() * Vec2(point.x, 1 - saturate(height));
    }
    Vec2 point_at(Vec2 place) const {
        const Vec2 share = glm::clamp((place - area.lower) / area.size(), 0.F, 1.F);
        return glm::round(100.F * Vec2(share.x, span.max + (span.min - span.max) * share.y)) /
               100.F;
    }
};

// The point under the pointer, or a new one there. -1 if there is no room for one.
int grab_point(const CurveArea& area, Vec2 pointer, bool may_add, std::vector<Vec2>& points) {
    const auto distance = [&](Vec2 point) { return glm::distance(area.place_of(point), pointer); };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    if (distance(*nearest) < theme::em(0.6F)) return static_cast<int>(nearest - points.begin());
    const Vec2 added = area.point_at(pointer);
    const auto crowds = [&](Vec2 point) { return std::abs(point.x - added.x) < 2 * kLeastGap; };
    if (!may_add || points.size() == Curve::kMostPoints || std::ranges::any_of(points, crowds))
        return -1;
    const auto place = points.insert(
        std::ranges::find_if(points, [&](Vec2 point) { return point.x > added.x; }), added);
    return static_cast<int>(place - points.begin());
}

}  // namespace

std::optional<Curve> curve_field(const ParamSpec& param, Curve curve, float width) {
    const Curve before = curve;
    std::vector<Vec2>& points = curve.points;
    ImGui::InvisibleButton("curve", {width, theme::em(6)});
    const Rect item = last_item();
    const CurveArea area{{item.lower + theme::em(0.4F), item.upper - theme::em(0.4F)},
                         param.slider};
    const Vec2 pointer = to_vec(ImGui::GetIO().MousePos);
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"), -1);
    const auto is_inner = [&](int index) { return index > 0 && index + 1 < std::ssize(points); };

    if (ImGui::IsItemActivated()) held = grab_point(area, pointer, true, points);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) && held >= 0 &&
        held < std::ssize(points)) {
        const Vec2 wanted = area.point_at(pointer);
        points[held].y = wanted.y;
        if (is_inner(held) && wanted.x > points[held - 1].x && wanted.x < points[held + 1].x)
            points[held].x = wanted.x;
    }
    if (ImGui::IsItemClicked(1)) {
        if (const int index = grab_point(area, pointer, false, points); is_inner(index))
            points.erase(points.begin() + index);
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(item.lower), to_im(item.upper), ImGui::GetColorU32(theme::kField),
                       ImGui::GetStyle().FrameRounding);
    draw.AddLine(to_im(area.place_of({0, 1})), to_im(area.place_of({1, 1})), theme::kFieldHover);
    for (const Vec2 point : points) draw.PathLineTo(to_im(area.place_of(point)));
    draw.PathStroke(ImGui::GetColorU32(theme::kAccent), 0, theme::em(0.1F));
    for (const Vec2 point : points)
        draw.AddCircleFilled(to_im(area.place_of(point)), theme::em(0.22F),
                             ImGui::GetColorU32(theme::kText));
    if (curve == before) return std::nullopt;
    return curve;
}

std::optional<Curve> curve_button(const ParamSpec& param, const Curve& curve, float width,
                                  const char* along) {
    using theme::em;
    const bool is_flat = curve == Curve();
    if (button(param.key, "", Look::plain, width)) ImGui::OpenPopup(param.key.c_str());
    const Rect item = last_item();
    const CurveArea area{{item.lower + em(0.3F), item.upper - em(0.3F)}, param.slider};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const Vec2 point : curve.points) draw.PathLineTo(to_im(area.place_of(point)));
    draw.PathStroke(ImGui::GetColorU32(is_flat ? theme::kDim : theme::kAccent), 0, em(0.1F));
    for (const Vec2 end : {curve.points.front(), curve.points.back()})
        draw.AddCircleFilled(to_im(area.place_of(end)), em(0.14F),
                             ImGui::GetColorU32(is_flat ? theme::kDim : theme::kAccent));
    tooltip(fmt::format("{} along the {}: click to edit its curve", param.label, along));
    const float side = em(17);
    if (!begin_list_below(param.key, side)) return std::nullopt;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    text(fmt::format("{}, from the {}'s foot to its tip", param.label, along), theme::kText,
         theme::heading_font());
    std::optional<Curve> changed = curve_field(param, curve, side);
    mark(param.key + ".editor");
    text("Click to add a point. Right-click removes one.", theme::kDim, theme::small_font());
    ImGui::BeginDisabled(is_flat);
    if (button(param.key + ".flatten", "Make it flat", Look::plain, side)) changed = Curve();
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
    ImGui::EndPopup();
    return changed;
}

}  // namespace tw::ui
