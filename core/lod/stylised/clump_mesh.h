// The blobs, tiers or cards of a stylised crown.
#pragma once

#include "core/lod/stylised/clumps.h"

namespace tw {

// Within `budget` triangles, with its texture coordinates on the palette.
Mesh clump_mesh(std::span<const Clump> clumps, const Stylisation& style, std::size_t budget);

}  // namespace tw
