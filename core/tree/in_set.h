// Moves a finished tree from its own foot to its place in the set, for a file.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// It shares all that need not move. Nothing can be built from the result.
Tree moved_into_set(Tree tree);

}  // namespace tw
