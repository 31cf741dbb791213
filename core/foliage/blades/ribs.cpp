// A vein takes the way of least resistance from the base to a tip, and an older vein resists less
// than the blade does (Runions, Tsiantis and Prusinkiewicz 2017).
#include "core/foliage/blades/ribs.h"

#include "core/base/geometry/outline.h"
#include "core/base/polyline.h"

namespace tw {
namespace {

constexpr float kResistance = 0.66F;  // The cosine of the angle at which a rib leaves another.
constexpr float kRibStep = 0.02F;
constexpr float kUsualSpacing = 0.105F;

bool is_clear_way(const BladeShape& shape, Vec2 from, Vec2 to) {
    constexpr float kFreeEnd = 0.035F;
    const float length = glm::distance(from, to);
    for (int step = 1; static_cast<float>(step) * kRibStep / 2 < length - 2 * kFreeEnd; ++step) {
        if (!shape.holds(
                mix(from, to, (kFreeEnd + static_cast<float>(step) * kRibStep / 2) / length),
                0.003F))
            return false;
    }
    return true;
}

// In a narrow leaf, which may be curved, it bows to keep to the middle.
Vein midrib_of(const BladeShape& shape, Vec2 base, Vec2 apex) {
    constexpr float kWidestCurved = 0.24F;  // Half of the leaf's width.
    Vein midrib{at_even_steps(std::array{base, apex}, kRibStep), kRibHalfWidth, kUsualSpacing};
    if (shape.window.half_width > kWidestCurved) return midrib;
    const auto bow_at = [&](Vec2 point) {
        const float t = share_nearest(point, base, apex);
        return t * (1 - t);
    };
    Vec2 sums(0, 1e-9F);  // Of the least-squares fit to the texels inside.
    for (int i = 0; i < std::ssize(shape.edge.cells); ++i) {
        if (shape.edge.cells[i] >= 0) continue;
        const Vec2 point =
            shape.window.point_at(shape.edge.uv_of(i % shape.edge.width, i / shape.edge.width));
        sums += bow_at(point) *
                Vec2(point.x - mix(base, apex, share_nearest(point, base, apex)).x, bow_at(point));
    }
    for (Vec2& point : midrib.points) point.x += bow_at(point) * sums.x / sums.y;
    return midrib;
}

// As a ginkgo is: far wider than long, all above its base, and with no lobe at its tip.
bool is_fan(std::span<const Vec2> margin, Vec2 base, Vec2 apex) {
    Window extent;
    float furthest_ahead = 0;
    for (const Vec2 point : margin) {
        extent.add(point - base);
        if (point.y - base.y > std::abs(point.x - base.x))
            furthest_ahead = std::max(furthest_ahead, glm::distance(point, base));
    }
    const auto falls_short = [&](Vec2 point) {
        const Vec2 way = point - base;
        return std::abs(way.x) > 0.3F * way.y && std::abs(way.x) < 1.2F * way.y &&
               glm::length(way) < 0.68F * furthest_ahead &&
               glm::length(way) > 0.35F * furthest_ahead;
    };
    return extent.half_width > 0.7F * extent.top && extent.bottom > -0.12F &&
           apex.y - base.y < 0.995F * furthest_ahead && std::ranges::none_of(margin, falls_short);
}

std::vector<Vein> fan_of(const BladeShape& shape, Vec2 base) {
    constexpr int kRays = 22;  // On either side.
    std::vector<Vein> rays;
    for (int ray = -kRays; ray <= kRays; ++ray) {
        const Vec2 way = Blade{.angle = 1.5F * static_cast<float>(ray) / kRays}.direction();
        const Vec2 foot = base + way * (ray % 4 == 0 ? 0.02F : ray % 2 == 0 ? 0.2F : 0.4F);
        Vec2 end = foot + way * 0.06F;
        while (shape.holds(end + way * kRibStep, 0)) end += way * kRibStep;
        if (shape.holds(end, 0)) rays.push_back({{foot, end}, 0.3F * kRibHalfWidth});
    }
    return rays;
}

std::vector<Vein> ribs_of(const BladeShape& shape, std::span<const Vec2> margin, Vec2 base) {
    constexpr float kLeastLobe = 0.04F;
    constexpr std::size_t kMostRibs = 24;
    constexpr Vec2 kPalmate(0.3F,
                            0.42F);  // A rib that starts lower and is longer starts at the base.
    if (margin.empty()) return {};
    const Vec2 apex = std::ranges::max(
        margin, {}, [&](Vec2 point) { return point.y - 0.9F * std::abs(point.x - base.x); });
    if (is_fan(margin, base, apex)) return fan_of(shape, base);
    std::vector<Vein> ribs{midrib_of(shape, base, apex)};
    std::vector<float> foot_costs{0};
    std::vector<MarginTip> lobes = tips_of(margin, base);
    std::erase_if(lobes, [&](const MarginTip& tip) {
        return tip.prominence < kLeastLobe ||
               (glm::distance(tip.point, apex) < 0.1F || std::abs(tip.point.x - base.x) < 0.06F);
    });
    lobes.resize(std::min(lobes.size(), kMostRibs));
    for (const MarginTip& lobe : lobes) {
        std::vector<std::tuple<float, float, float, float>>
            ways;  // Its whole cost, that of its foot, and that.
        for (std::size_t rib = 0; rib < ribs.size(); ++rib) {
            const float resistance = rib == 0 ? kResistance : mix(kResistance, 1.F, 0.45F);
            for (float cost = foot_costs[rib]; const Vec2 point : ribs[rib].points) {
                ways.emplace_back(cost + glm::distance(point, lobe.point), cost, point.x, point.y);
                cost += resistance * kRibStep;
            }
        }
        std::ranges::sort(ways);
        const auto foot_of = [](const auto& way) {
            return Vec2(std::get<2>(way), std::get<3>(way));
        };
        const auto best = std::ranges::find_if(
            ways, [&](const auto& way) { return is_clear_way(shape, foot_of(way), lobe.point); });
        if (best == ways.end()) continue;
        const bool is_palmate = glm::distance(foot_of(*best), base) < kPalmate.x &&
                                glm::distance(foot_of(*best), lobe.point) > kPalmate.y &&
                                is_clear_way(shape, base, lobe.point);
        const Vec2 foot = is_palmate ? base : foot_of(*best);
        const float length = glm::distance(foot, lobe.point);
        if (length < 2 * kRibStep) continue;
        foot_costs.push_back(is_palmate ? 0 : std::get<1>(*best));
        ribs.push_back({at_even_steps(std::array{foot, lobe.point}, kRibStep),
                        kRibHalfWidth * std::min(0.25F + 0.75F * length, 0.85F), kUsualSpacing});
    }
    return ribs;
}

}  // namespace

std::vector<MarginTip> tips_of(std::span<const Vec2> margin, Vec2 base) {
    constexpr float kLeast = 0.003F;
    const float sine = std::sqrt(1 - square(kResistance));
    std::vector<float> costs;
    for (const Vec2 point : margin) {
        const Vec2 way(std::abs(point.x - base.x), point.y - base.y);
        costs.push_back(way.y * sine > way.x * kResistance ? kResistance * way.y + sine * way.x
                                                           : glm::length(way));
    }
    std::vector<MarginTip> tips;
    const std::size_t count = margin.size();
    for (std::size_t i = 0; i < count; ++i) {
        // How far the cost falls on the way to a higher one.
        const auto fall = [&](std::size_t step) {
            float least = costs[i];
            for (std::size_t j = (i + step) % count; j != i && costs[j] <= costs[i];
                 j = (j + step) % count)
                least = std::min(least, costs[j]);
            return costs[i] - least;
        };
        const float ahead = fall(1);
        if (const float prominence = ahead > kLeast ? std::min(ahead, fall(count - 1)) : 0;
            prominence > kLeast)
            tips.push_back({margin[i], prominence});
    }
    std::ranges::stable_sort(tips, std::greater(), &MarginTip::prominence);
    return tips;
}

BladeShape ribbed_shape(const Margin& margin, const Window& window, int side) {
    BladeShape shape = shape_of_margin(margin.points, window, side);
    shape.ribs = ribs_of(shape, margin.points, margin.base);
    return shape;
}

}  // namespace tw
