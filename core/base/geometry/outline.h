// Turns the cut-out of a leaf texture into a polygon.
#pragma once

#include <vector>

#include "core/base/image/mipmaps.h"

namespace tw {

struct Outline {
    std::vector<Vec2> points;            // Counter-clockwise, in the unit square of one leaf.
    std::vector<std::uint32_t> indices;  // Triangles that fill it.
};

inline constexpr std::size_t kOutlinePoints = 48;

// Triangles that fill a simple polygon, and wind as it does.
std::vector<std::uint32_t> triangulate(std::vector<Vec2> polygon);

// Follows the largest piece of the atlas's first leaf. An empty texture gives the whole square.
Outline trace_outline(const Texture& atlas, std::size_t most_points);

}  // namespace tw
