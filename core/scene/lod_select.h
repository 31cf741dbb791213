// Which level of detail a tree shows at a distance.
#pragma once

#include <string>

#include "core/document/scene.h"
#include "core/geometry/geometry.h"

namespace tw {

// `fade` is the share of pixels that have passed to the next level.
struct LevelBlend {
    int level = 0;
    float fade = 0;
};

// Where `level` has wholly taken over, for a tree at its own size.
float start_of_level(const Geometry& geometry, const RenderSettings& settings, int level);
LevelBlend level_at(const Geometry& geometry, const RenderSettings& settings, float distance);

// "LOD 2", "Billboard" or, for the level after that, "Imposter"; and its colour in overlays.
std::string name_of_level(const Geometry& geometry, int level);
Colour colour_of_level(const Geometry& geometry, int level);

// How far `distance` is through the fade that ends at `end`.
float fade_before(const RenderSettings& settings, float end, float distance);

}  // namespace tw
