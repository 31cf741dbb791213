// Turns the cut-out of a leaf texture into a polygon.
#pragma once

#include <vector>

#include <span>
#include "core/base/image/mask.h"
#include "core/base/image/mipmaps.h"

namespace tw {

struct Outline {
    std::vector<Vec2> points;            // Counter-clockwise, in the unit square of one leaf.
    std::vector<std::uint32_t> indices;  // Triangles that fill it.
};

inline constexpr std::size_t kOutlinePoints = 48;

// Counter-clockwise around the mask's largest piece, in cells. Empty if there is none.
std::vector<Vec2> largest_contour(const Mask& mask);
std::vector<Vec2> smoothed(std::vector<Vec2> loop, int rounds);
// It keeps both ends of the line.
std::vector<Vec2> at_even_steps(std::span<const Vec2> line, float step);

// Triangles that fill a simple polygon, and wind as it does.
std::vector<std::uint32_t> triangulate(std::vector<Vec2> polygon);

// Follows the largest piece of the atlas's first leaf. An empty texture gives the whole square.
Outline trace_outline(const Texture& atlas, std::size_t most_points);

}  // namespace tw
