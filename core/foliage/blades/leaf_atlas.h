// Colours a leaf four ways, for the season, in one two-by-two atlas.
#pragma once

#include "core/document/document.h"
#include "core/foliage/blades/leaf_mask.h"

namespace tw {

Image colour_leaf_mask(const Document& document, const LeafMask& mask);

// The artist's picture keeps its colours in summer, and is tinted for other seasons.
Image colour_leaf_image(const Document& document, std::span<const Image> pictures);

}  // namespace tw
