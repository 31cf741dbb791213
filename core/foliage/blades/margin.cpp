#include "core/foliage/blades/margin.h"

#include "core/base/geometry/outline.h"
#include "core/base/key.h"
#include "core/foliage/blades/blade_shape.h"

namespace tw {
namespace {

constexpr float kMarginStep = 0.004F;

// They crowd and shrink towards either end.
void add_teeth(std::vector<Vec2>& edge, const LeafLook& look, Key key) {
    constexpr float kBareFoot = 0.1F;  // Of the edge.
    constexpr float kDeepest = 0.06F;
    const std::vector<Vec2> smooth = edge;
    const auto count = static_cast<float>(edge.size());
    const auto teeth = static_cast<float>(look.teeth);
    for (std::size_t i = 2; i + 2 < edge.size(); ++i) {
        const float t = static_cast<float>(i) / count;
        const float along =
            teeth * t + 0.3F * std::sin(0.9F * teeth * t + kTau * unit_field(key, 0));
        const float size = std::min(look.tooth_depth * kMarginStep * count / teeth, kDeepest) *
                           mix(0.55F, 1.15F, uniform(key, 0, static_cast<int>(along + 1))) *
                           smoothstep(kBareFoot, 2.5F * kBareFoot, t) * smoothstep(1, 0.9F, t);
        const Vec2 way = glm::normalize(smooth[i + 2] - smooth[i - 2] + 1e-9F);
        const float height = tooth_at(along);
        edge[i] += right_of(way) * (size * (height - 0.5F)) + way * (0.5F * size * height);
    }
}

}  // namespace

std::vector<Vec2> edge_through(const Polyline& points) {
    constexpr int kSteps = 12;
    const int last = static_cast<int>(points.size()) - 1;
    // It goes on past either end as its own mirror image.
    const auto place = [&](int index) {
        const Vec2 own(points[index < 0 ? 1 : index > last ? last - 1 : index]);
        return own * Vec2(index < 0 || index > last ? -1 : index == 0 || index == last ? 0 : 1, 1);
    };
    const auto unit = [](Vec2 way) { return way / (glm::length(way) + 1e-9F); };
    std::vector<Vec2> edge;
    for (int piece = 0; piece < last; ++piece) {
        const Vec2 run = place(piece + 1) - place(piece);
        const auto bow_at = [&](int index) {
            const Vec2 way =
                unit(unit(place(index) - place(index - 1)) + unit(place(index + 1) - place(index)));
            return (way * glm::length(run) - run) * (1 - saturate(points[index].z));
        };
        for (int step = 0; step < kSteps; ++step) {
            const float t = static_cast<float>(step) / kSteps;
            const Vec2 point =
                place(piece) + run * t + mix(bow_at(piece), -bow_at(piece + 1), t) * (t * (1 - t));
            edge.emplace_back(std::max(point.x, 0.F), point.y);
        }
    }
    edge.push_back(place(last));
    return edge;
}

Margin drawn_margin(const LeafLook& look, unsigned individual) {
    constexpr float kUnevenness = 0.022F;
    Margin margin;
    for (const int side : {0, 1}) {
        Polyline points = look.margin.size() >= 3 ? look.margin : LeafLook().margin;
        const Key key = derive(individual, 9, side);
        for (std::size_t i = 1; individual > 0 && i + 1 < points.size(); ++i) {
            const Vec2 own(points[i]);
            const Vec2 drift = glm::sin(Vec2(5 * own.y + 4 * own.x, 6 * own.x - 4 * own.y) +
                                        kTau * Vec2(unit_field(key, 1), unit_field(key, 2)));
            points[i] += Vec3(kUnevenness * drift * std::min(4 * own.x, 1.F), 0);
        }
        std::vector<Vec2> edge = at_even_steps(edge_through(points), kMarginStep);
        if (look.teeth > 0) add_teeth(edge, look, key);
        if (side == 1) std::ranges::reverse(edge);
        for (const Vec2 point : edge)
            margin.points.emplace_back(side == 0 ? point.x : -point.x, point.y);
    }
    const auto [lowest, highest] = std::ranges::minmax(margin.points, {}, &Vec2::y);
    const float length = std::max(highest.y - lowest.y, 0.05F);
    for (Vec2& point : margin.points) point = (point - Vec2(0, lowest.y)) / length;
    margin.base = margin.points.front();
    return margin;
}

Margin margin_of(const Mask& leaf) {
    const auto height = static_cast<float>(leaf.height);
    std::vector<Vec2> points = smoothed(largest_contour(leaf), 3);
    for (Vec2& point : points)
        point = (point - Vec2(static_cast<float>(leaf.width) / 2, 0)) / height;
    int base = 0;
    while (base < leaf.height && leaf.at(leaf.width / 2, base) == 0) ++base;
    return {at_even_steps(points, kMarginStep),
            {0, static_cast<float>(base % leaf.height) / height}};
}

Polyline points_of_shape(const LeafLook& look) {
    constexpr int kSide = 192;
    constexpr std::size_t kMostPoints = 28;
    LeafLook plain = look;
    plain.teeth = 0;
    plain.stalk = 0;
    const BladeShape shape = shape_of_design(design_leaf(plain), kSide, 0);
    std::vector<Vec2> loop = smoothed(
        largest_contour(mask_where(shape.edge, [](float edge) { return edge < 0.004F; })), 2);
    for (Vec2& point : loop) point = shape.window.point_at(point / float{kSide});
    std::ranges::rotate(
        loop, std::ranges::min_element(loop, {}, [](Vec2 point) { return glm::length(point); }));
    Polyline edge;
    for (const Vec2 point : loop) {
        if (point.x <= 0 && point.y > 0.3F) break;
        edge.emplace_back(glm::round(100.F * point) / 100.F, 0);
    }
    edge = with_fewer_points(edge, 0.014F, kMostPoints);
    if (edge.size() < 3) return LeafLook().margin;
    for (std::size_t i = 0; i < edge.size(); ++i) {
        const bool is_end = i == 0 || i + 1 == edge.size();
        const Vec2 in = is_end ? Vec2(0) : Vec2(edge[i] - edge[i - 1]);
        const Vec2 out = is_end ? Vec2(0) : Vec2(edge[i + 1] - edge[i]);
        edge[i].z = glm::dot(in, out) <= 0 && cross(in, out) >= 0 ? 1 : 0;
        if (is_end) edge[i].x = 0;
    }
    return edge;
}

}  // namespace tw
