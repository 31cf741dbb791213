// The ground within an obstacle. A site model has a floor, which a tree stands on and must not
// avoid.
#pragma once

#include <optional>

#include "core/structure/environment/triangle_tree.h"

namespace tw {

// An obstacle's surface in the scene, parted. What lies no higher than the ground is left out.
struct Floor {
    float height = 0;                   // At the tree's foot.
    std::optional<TriangleTree> rises;  // The floor, where it is above the ground.
    std::optional<TriangleTree> rest;   // Walls, roofs and all else.

    float height_at(Vec3 point) const { return rises ? rises->top_at(point.x, point.z) : -kHuge; }
};

// A surface that passes over the foot higher than this is no floor.
inline constexpr float kHighestFloor = 0.25F;

// The heights at which the faces pass over or under the tree's foot, from the lowest.
std::vector<float> heights_over_foot(std::span<const Triangle> surface);

// None unless a level face passes close to the foot.
std::optional<Floor> find_floor(std::span<const Triangle> surface);

}  // namespace tw
