// A whole stylised tree within a count of triangles.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// The tree's clumps, and only the wood that leads to them. Both wear the palette.
Lod stylised_lod(const Tree& tree, std::size_t budget);

}  // namespace tw
