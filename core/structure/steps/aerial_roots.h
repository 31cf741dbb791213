// Roots that drop from a tree's limbs to whatever is below them.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// It adds fewer if the tree has few limbs that lie level enough.
void add_aerial_roots(int count, const Environment& around, Skeleton& tree);

}  // namespace tw
