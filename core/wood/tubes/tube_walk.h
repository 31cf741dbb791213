// Carries a twist-free frame and the texture's coordinates from ring to ring along a stem.
#pragma once

#include "core/wood/tubes/stem_plan.h"

namespace tw {

struct TubeWalk {
    Vec3 side;  // Where the seam points.
    float v;
    Grain grain;

    float v_step(const Ring& from, const Ring& to) const {
        const Vec3 step = to.position - from.position;
        return std::sqrt(glm::dot(step, step) + square(to.radius - from.radius)) *
               grain.per_metre.y;
    }

    // The first step is from the first ring to itself.
    void advance(const Ring& from, const Ring& to) {
        v += v_step(from, to);
        const auto flattened = [&](Vec3 way) {
            return way - to.tangent * glm::dot(way, to.tangent);
        };
        const Vec3 carried = flattened(side);
        side = glm::normalize(
            choose(glm::dot(carried, carried) > 1e-4F, carried, flattened(far_from(to.tangent))));
    }
};

// Weighted by surface, since that is where the texture shows.
inline float mean_radius(std::span<const Ring> rings) {
    float area = 1e-30F;
    float sum = 0;
    for (std::size_t i = 1; i < rings.size(); ++i) {
        const float radius = (rings[i - 1].radius + rings[i].radius) / 2;
        area += radius * (rings[i].arc - rings[i - 1].arc);
        sum += square(radius) * (rings[i].arc - rings[i - 1].arc);
    }
    return sum / area;
}

inline TubeWalk start_walk(const Stem& stem, const StemPlan& plan, std::span<const Ring> rings,
                           const BarkLayout& layout) {
    constexpr float kGirthOfMean = 1.3F;
    Grain grain =
        plan.bark == Bark::twig
            ? Grain{1.F / layout.size_on(rings[1].radius), 0, 1e6F}
            : layout.grain_of((layout.is_regular ? 1 : kGirthOfMean) * mean_radius(rings));
    if (stem.level == 0 && plan.bark != Bark::twig) grain.least_span = grain.most_span;
    return {plan.side, plan.v, grain.on_sheet(layout.repeats[plan.bark])};
}

}  // namespace tw
