// Plain leaves for a generator that has no rule of its own for them.
#pragma once

#include "core/structure/environment/surfaces.h"
#include "core/structure/skeleton.h"

namespace tw {

// One at each node, to either side in turn, facing away from what it lies on.
void add_leaves_at_nodes(const Surfaces& set, Skeleton& out);

}  // namespace tw
