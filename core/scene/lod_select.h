// Which level of detail a tree shows at a distance.
#pragma once

#include <string>

#include "core/document/scene.h"
#include "core/tree/geometry.h"

namespace tw {

// `fade` is the share of pixels that have passed to the next LOD.
struct LodBlend {
    int lod = 0;
    float fade = 0;
};

// Where `LOD` has wholly taken over, for a tree at its own size.
float start_of_lod(const Geometry& geometry, const RenderSettings& settings, int lod);
LodBlend lod_at(const Geometry& geometry, const RenderSettings& settings, float distance);

// "LOD 2", "Billboard" or, for the LOD after that, "Imposter"; and its colour in overlays.
std::string name_of_lod(const Geometry& geometry, int lod);
Colour colour_of_lod(const Geometry& geometry, int lod);

// How far `distance` is through the fade that ends at `end`.
float fade_before(const RenderSettings& settings, float end, float distance);

}  // namespace tw
