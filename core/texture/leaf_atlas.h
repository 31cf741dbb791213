// Colours a leaf four ways, for the season, in one two-by-two atlas.
#pragma once

#include "core/document/document.h"
#include "core/texture/leaf_plate.h"

namespace tw {

Image colour_leaf_plate(const Document& document, const LeafPlate& plate);

// The artist's picture keeps its colours in summer, and is tinted for other seasons.
Image colour_leaf_image(const Document& document, const Image& picture);

}  // namespace tw
