// The polygon of a few corners that wraps a picture most closely.
#pragma once

#include "core/base/raster/tile.h"

namespace tw {

// Counter-clockwise and convex, in the picture's texture coordinates, which it may overstep.
std::vector<Vec2> outline_around(const Grid<TileTexel>& picture, int corners);

float area_within(std::span<const Vec2> outline);
void clear_outside(std::span<const Vec2> outline, Grid<TileTexel>& picture);

}  // namespace tw
