// How large a finished tree is.
#pragma once

#include "core/document/explore/essentials.h"
#include "core/tree/tree.h"

namespace tw {

// Leaves count even when they are off the tree, so that the framing does not jump with them.
void measure_extent(const Skeleton& skeleton, std::span<const Part> organs, Geometry& geometry);

Heights heights_of(const Tree& tree);

}  // namespace tw
