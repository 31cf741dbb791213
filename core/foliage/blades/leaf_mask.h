// Draws a leaf, or a sprig of them, as shape and markings with no colour yet.
#pragma once

#include "core/base/image/image.h"
#include "core/document/looks.h"

namespace tw {

struct LeafTexel {
    float cover = 0;
    float shade = 1;
    float vein = 0;  // Stalks count as veins.
    float wood = 0;
    float dead = 0;  // Spots, and dry tips and edges.
};

using LeafMask = Grid<LeafTexel>;

// Fills the square from edge to edge, stalk at the bottom middle. The card restores proportions.
// Each `individual` above 0 is a slightly different leaf of the kind, with veins that branch.
LeafMask draw_leaf_mask(const LeafLook& look, int side, unsigned individual = 0);

}  // namespace tw
