// Figures of a tree's branching that can also be taken from a laser scan of a real one.
#pragma once

#include "core/structure/centre_lines.h"

namespace tw {

// A limb is wood that carries from 0.5% to 20% of the tree's length.
struct Branching {
    float even_forks =
        0;  // The share of the forks on limbs whose lesser carries over 0.3 of the greater.
    float forks_a_height = 0;  // Along limbs, in the tree's own height.
    float inner_tips = 0;      // The share that are within 0.6 of the crown's radius.
    float path_fraction = 0;   // The mean path from the ground to a tip, over the longest.
};

Branching branching_of(const CentreLines& lines);

}  // namespace tw
