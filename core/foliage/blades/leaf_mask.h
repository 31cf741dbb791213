// Draws a leaf, or a sprig of them, as shape, veins and relief with no colour yet.
#pragma once

#include "core/foliage/blades/leaf_texel.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Fills the square from edge to edge, stalk at the bottom middle. The card restores proportions.
// Each `individual` above 0 is a slightly different leaf of the kind.
LeafMask draw_leaf_mask(const LayerSpec& layer, int side, unsigned individual = 0);

// How far up its picture it meets what carries it. The lobes of a heart reach below that.
float foot_of_blade(const LayerSpec& layer);

// The veins and relief of a photographed leaf, which fit its picture.
LeafMask mask_of_scan(const Scan& scan, const LeafLook& look, int side);

}  // namespace tw
