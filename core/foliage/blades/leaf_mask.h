// Draws a leaf, or a sprig of them, as shape, veins and relief with no colour yet.
#pragma once

#include "core/foliage/blades/blade_shape.h"
#include "core/foliage/layer_spec.h"

namespace tw {

struct LeafTexel {
    float cover = 0;
    float shade = 1;
    float vein = 0;  // Stalks count as veins twice over.
    float wood = 0;
    float dead = 0;         // Dry tips and edges.
    float exposure = 0.5F;  // 0 beside a main vein, and 1 at the edge, where it ages first.
    Vec2 slope{0};
};

using LeafMask = Grid<LeafTexel>;

// Fills the square from edge to edge, stalk at the bottom middle. The card restores proportions.
// Each `individual` above 0 is a slightly different leaf of the kind.
LeafMask draw_leaf_mask(const LayerSpec& layer, int side, unsigned individual = 0);

// The veins and relief of a photographed leaf, which fit its picture.
LeafMask mask_of_scan(const Scan& scan, const LeafLook& look, int side);

void draw_stalks(std::span<const Petiole> stalks, const Window& window, LeafMask& mask);

}  // namespace tw
