// Finds where in its set a plant starts. Everything here is in the set's own coordinates.
#pragma once

#include "core/base/result.h"
#include "core/structure/environment/surfaces.h"

namespace tw {

// On the ground whose height is nearest to the spot's or, if that is 0, on the highest. None if
// no ground passes over or under it.
std::optional<Vec3> place_on_ground(const Surfaces& set, Vec3 spot);

// The same, but it falls back on the middle of the first ground, and says so.
Vec3 foot_of_tree(const Surfaces& set, Vec3 spot, Warnings& doubts);

// In the open, and within reach of something to climb.
Vec3 foot_of_climber(const Surfaces& set, Vec3 spot, Warnings& doubts);

// The meadow's height: a rock is sunk in it, and terrain lies just above it.
float level_of_meadow(const Surfaces& set, Vec3 foot);

}  // namespace tw
