// The bark that a tree wears at each age: generated, or the artist's own where that can be read.
#pragma once

#include "core/base/geometry/material.h"
#include "core/files/assets.h"
#include "core/wood/bark/bark_layout.h"

namespace tw {

// One that the tree does not have has no textures. Without a bark for its limbs, the limbs'
// material has the main bark, and the trunk's is not used.
using BarkMaterials = ByBark<Material>;

// A draft has small sheets in place of those that are slow to paint. Only fused wood has such.
enum class BarkQuality { draft, finished };

BarkMaterials make_bark_materials(const Document& document, const BarkAssets& own = {},
                                  BarkQuality quality = BarkQuality::finished);

}  // namespace tw
