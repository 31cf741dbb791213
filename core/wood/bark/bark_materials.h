// The bark that a tree wears: generated, or the artist's own where that can be read.
#pragma once

#include "core/base/geometry/material.h"
#include "core/document/document.h"
#include "core/files/assets.h"
#include "core/wood/bark/bark_tile.h"

namespace tw {

// What fused wood is painted from.
struct BarkTiles {
    BarkTile main;
    BarkTile young;
    BarkTile weathering;  // Four noises: grit, lichen's rosettes, moss's cushions and the grain of
                          // bare wood.
    std::optional<BarkTile> foot;
    std::optional<BarkTile> upper;
    std::optional<BarkTile> roughness;  // Of the main bark, if it was scanned.
};

struct BarkMaterials {
    Material old_bark;
    Material twigs;
    Material limbs;  // For the tubes of a tree whose bark changes with height. Otherwise empty.
    std::shared_ptr<const BarkTiles> tiles;  // Null unless its wood is fused.
};

BarkMaterials make_bark_materials(const Document& document, const BarkAssets& own = {});

// Grey and weathered. It is the same on every tree.
Material dead_wood_material();

}  // namespace tw
