// Brings the full tree within lod.full_budget.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// Each step gives up more than the last, and is taken only if the tree is still too heavy. No wood
// or foliage is ever left out, so a tree that has too much of those stays over its budget.
void keep_to_full_budget(Tree& tree);

}  // namespace tw
