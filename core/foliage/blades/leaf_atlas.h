// Colours a leaf four ways, for the season, in one two-by-two atlas.
#pragma once

#include "core/foliage/blades/leaf_mask.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Each `cell` and colouring has specks of its own.
Image colour_leaf_mask(const LayerSpec& layer, const LeafMask& mask, int cell = 0);

// Normals for one blade, with the share of light that its veins let by as their alpha.
Image relief_of(const LeafMask& mask);

// The artist's picture keeps its colours in summer, and is tinted for other seasons.
Image colour_leaf_image(const LayerSpec& layer, std::span<const Image> pictures);

}  // namespace tw
