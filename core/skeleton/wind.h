// How each stem sways, after section 4.7 of Weber and Penn. data/shaders/wind.glsl applies it.
#pragma once

#include "core/skeleton/skeleton.h"

namespace tw {

// Give and phase come in these steps, so that an export can hold them exactly in a few bits.
inline constexpr float kGiveStep = 2.5F;
inline constexpr float kPhaseStep = kTau / 64;

// The shader climbs only so many stems. Deeper ones ride on the last that sways.
inline constexpr int kDeepestSway = 24;

// One for each stem; a fork repeats that of the stem that it continues. The shaders read this
// layout as it is.
struct Sway {
    Vec3 pivot;
    Anchor parent;  // Where the pivot sits. Its stem is kNoStem at the ground.
    float give;     // The paper's a0: degrees of bend at a wind speed of 50.
    float rate;     // Radians a second, before the scene's tempo.
    float phase;
    float level;
};
static_assert(sizeof(Sway) == 32);

// The paper's a0 at `z` along a stem whose radius there is `radius`.
inline float wind_give(float length, float radius, float z) {
    return 4 * length * (1 - z) / radius;
}

inline float wind_rate(float length, float base_radius) {
    return base_radius / length / 15;
}

Buffer<Sway> plan_sway(const Skeleton& tree);

}  // namespace tw
