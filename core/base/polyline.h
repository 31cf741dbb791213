// Lines through points in space, as artists draw them.
#pragma once

#include <span>
#include <vector>

#include "core/base/math.h"

namespace tw {

using Polyline = std::vector<Vec3>;

float length_of(std::span<const Vec3> line);

// How far along the piece from `a` to `b` the place nearest to `point` is, from 0 to 1.
template <class Point>
float share_nearest(Point point, Point a, Point b) {
    return saturate(glm::dot(point - a, b - a) / (glm::dot(b - a, b - a) + 1e-30F));
}

float distance_to_line(Vec3 point, std::span<const Vec3> line);

// On a smooth curve through the points. `along` counts them, from 0.
Vec3 spline_at(std::span<const Vec3> points, float along);

// The fewest of its points, and at most `most`, that stay within `tolerance` of it.
Polyline with_fewer_points(const Polyline& line, float tolerance, std::size_t most);

}  // namespace tw
