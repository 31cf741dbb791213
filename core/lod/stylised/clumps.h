// Gathers a crown's foliage into the few masses that a stylised tree is made of.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// From the placed foliage among `parts`. There are none if the tree is bare.
std::vector<Clump> clumps_of(std::span<const Part> parts, const Skeleton& tree,
                             const Stylisation& style);

}  // namespace tw
