// A whole stylised tree within a count of triangles.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// The tree's stems as a stylised tree has them. Those that it leaves out have no radius.
Skeleton stylised_wood(const Tree& tree);

// The tree's clumps, and only the wood that leads to them. Both wear the palette.
Lod stylised_lod(const Tree& tree, std::size_t budget);

// Makes that the tree's full LOD. Its natural foliage only says where the clumps go.
void stylise(Tree& tree);

}  // namespace tw
