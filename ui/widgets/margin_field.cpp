#include "ui/widgets/margin_field.h"

#include "core/base/limits.h"
#include "core/document/table/table.h"
#include "core/foliage/blades/margin.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

// Between the leaf's plane and the screen.
struct MarginArea {
    static constexpr float kSpan = 1.4F;  // In the leaf's lengths.
    static constexpr Vec2 kMiddle{0, 0.5F};
    Rect area;

    float scale() const { return area.size().y / kSpan; }
    Vec2 place_of(Vec2 point) const {
        return (area.lower + area.upper) / 2.F + (point - kMiddle) * Vec2(scale(), -scale());
    }
    // Either half stands for the right one.
    Vec2 point_at(Vec2 place) const {
        const Vec2 own = (glm::clamp(place, area.lower, area.upper) - place_of(kMiddle)) /
                             Vec2(scale(), -scale()) +
                         kMiddle;
        return glm::round(200.F * Vec2(std::abs(own.x), own.y)) / 200.F;
    }
};

void draw_outline(const MarginArea& area, const Polyline& points, ImU32 colour) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const float side : {1.F, -1.F}) {
        for (const Vec2 point : edge_through(points))
            draw.PathLineTo(to_im(area.place_of(point * Vec2(side, 1))));
        draw.PathStroke(colour, 0, em(0.1F));
    }
}

// The point under the pointer, or a new one in the nearest piece. -1 if there is none.
int grab_margin(const MarginArea& area, Vec2 pointer, bool may_add, Polyline& points) {
    const Vec2 wanted = area.point_at(pointer);
    const auto distance = [&](Vec3 point) { return glm::distance(Vec2(point), wanted); };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    if (distance(*nearest) * area.scale() < em(0.5F))
        return static_cast<int>(nearest - points.begin());
    if (!may_add || points.size() == kMostLinePoints) return -1;
    std::pair<float, int> best{kHuge, 1};
    for (int i = 1; i < std::ssize(points); ++i) {
        const float t = share_nearest(wanted, Vec2(points[i - 1]), Vec2(points[i]));
        best = std::min(best, {distance(mix(points[i - 1], points[i], t)), i});
    }
    points.insert(points.begin() + best.second, Vec3(wanted, 0));
    return best.second;
}

void edit_margin(Polyline& points, float width) {
    ImGui::InvisibleButton("margin", {width, width});
    const MarginArea area{last_item()};
    const Vec2 pointer = to_vec(ImGui::GetIO().MousePos);
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"), -1);
    const auto is_inner = [&](int index) { return index > 0 && index + 1 < std::ssize(points); };
    if (ImGui::IsItemActivated()) held = grab_margin(area, pointer, true, points);
    if (ImGui::IsItemActive() && held >= 0 && held < std::ssize(points)) {
        if (ImGui::IsMouseDoubleClicked(0)) points[held].z = points[held].z > 0.5F ? 0 : 1;
        if (ImGui::IsMouseDragging(0, 2))
            points[held] = {area.point_at(pointer) * Vec2(is_inner(held) ? 1 : 0, 1),
                            points[held].z};
    }
    if (ImGui::IsItemClicked(1) && points.size() > 3) {
        if (const int index = grab_margin(area, pointer, false, points); is_inner(index))
            points.erase(points.begin() + index);
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(area.area.lower), to_im(area.area.upper),
                       ImGui::GetColorU32(theme::kField), ImGui::GetStyle().FrameRounding);
    draw.AddLine(to_im(area.place_of({0, -0.15F})), to_im(area.place_of({0, points.back().y})),
                 theme::kFieldHover);
    draw_outline(area, points, ImGui::GetColorU32(theme::kAccent));
    for (const Vec3 point : points)
        draw.AddCircleFilled(to_im(area.place_of(Vec2(point))), em(point.z > 0.5F ? 0.3F : 0.22F),
                             ImGui::GetColorU32(theme::kText), point.z > 0.5F ? 4 : 0);
}

void offer_shapes(const std::string& key, Polyline& points, float width) {
    using enum LeafShape;
    constexpr std::array kSimple{
        oval, lance, heart, triangle, three_lobed_oak, black_oak, five_lobed_maple, star, ivy};
    if (button(key + ".start", "Start from a shape…", Look::plain, width))
        ImGui::OpenPopup("shapes");
    if (!begin_list_below("shapes", width)) return;
    for (const LeafShape shape : kSimple) {
        const Choice& choice = param_at("leaf.shape").choices[static_cast<std::size_t>(shape)];
        if (list_item(fmt::format("{}.start={}", key, choice.name), std::string(choice.label),
                      false))
            points = points_of_shape({.shape = shape});
    }
    ImGui::EndPopup();
}

}  // namespace

std::optional<Polyline> margin_button(const ParamSpec& param, const Polyline& margin, float width) {
    const Polyline before = margin.size() >= 3 ? margin : LeafLook().margin;
    if (button(param.key, "Edit…", Look::plain, width)) ImGui::OpenPopup(param.key.c_str());
    const Rect item = last_item();
    draw_outline({{item.lower, item.lower + Vec2(1.4F, 1) * item.size().y}}, before,
                 ImGui::GetColorU32(theme::kAccent));
    tooltip("Click to drag the points of the outline");
    const float side = em(19);
    if (!begin_list_below(param.key, side)) return std::nullopt;
    Polyline points = before;
    edit_margin(points, side);
    mark(param.key + ".editor");
    text("Click to add a point. Right-click removes one.", theme::kDim, theme::small_font());
    text("Double-click a point to make it sharp or round.", theme::kDim, theme::small_font());
    offer_shapes(param.key, points, side);
    ImGui::EndPopup();
    if (points == before) return std::nullopt;
    return points;
}

}  // namespace tw::ui
