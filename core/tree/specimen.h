// One copy of a layer on its own, for a close-up.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// With all that it carries, at the origin. None if it is hidden, or the tree has no such layer.
std::vector<Part> specimen_of(const Tree& tree, int layer);

}  // namespace tw
