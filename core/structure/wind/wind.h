// What the wind needs to know of each stem. data/shaders/sway.glsl applies it.
#pragma once

#include "core/structure/skeleton.h"
#include "core/structure/wind/wind_model.h"

namespace tw {

inline const float kPhaseStep = kTau / kWindPhaseSteps;

// The shader climbs only so many stems. Deeper ones move with the last that sways.
inline constexpr int kDeepestSway = 24;

// One for each stem; a fork repeats that of the stem that it continues. The shaders read this
// layout as it is.
struct Sway {
    Vec3 pivot;
    Anchor parent;  // Where the pivot sits. Its stem is kNoStem at the ground.
    float flexibility;
    float rate;  // Radians a second, before the scene's tempo.
    float phase;
    float level;
};
static_assert(sizeof(Sway) == 32);

Buffer<Sway> plan_sway(const Skeleton& tree);

}  // namespace tw
