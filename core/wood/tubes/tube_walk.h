// Carries a twist-free frame and the texture's coordinates from ring to ring along a stem.
#pragma once

#include "core/wood/tubes/stem_plan.h"

namespace tw {

// Old bark wraps a whole number of times, so it has no seam; its v quickens as the stem narrows,
// so the pattern keeps its proportions. Twigs are too thin for a whole repeat, and too plain to
// show a seam, so they are mapped at true scale.
struct TubeWalk {
    Vec3 side;  // Where the seam points.
    float v;
    float per_metre;
    float repeats;  // 0 on a twig.

    // How far u runs around a ring of this radius.
    float u_span(float radius) const { return repeats > 0 ? repeats : kTau * radius * per_metre; }

    float v_step(const Ring& from, const Ring& to) const {
        const Vec3 step = to.position - from.position;
        const float distance = std::sqrt(glm::dot(step, step) + square(to.radius - from.radius));
        constexpr float kMostCrowding = 2.5F;
        const float around = repeats / std::max(kPi * (from.radius + to.radius), 1e-20F);
        return distance * (repeats > 0 ? std::min(around, kMostCrowding * per_metre) : per_metre);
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

inline TubeWalk start_walk(const StemPlan& plan, std::span<const Ring> rings, float tile_size) {
    const float per_metre = 1 / tile_size;
    return {plan.side, plan.v, per_metre,
            plan.is_twig ? 0 : std::max(1.F, std::round(kTau * mean_radius(rings) * per_metre))};
}

}  // namespace tw
