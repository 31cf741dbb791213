// A tree's thick wood as one mesh, with a texture that is painted for it alone.
#pragma once

#include <stop_token>

#include "core/base/geometry/material.h"
#include "core/base/geometry/mesh.h"
#include "core/wood/bark/bark_materials.h"

namespace tw {

struct FusedWood {
    std::shared_ptr<const Mesh> mesh;
    Material material;                // It has no textures if it was not painted.
    std::vector<std::uint8_t> holds;  // By stem.
    int limbs = 0;
    int loose_limbs = 0;  // Those that could not be joined, and are closed tubes.
};

struct FusingOptions {
    // For a LOD: fewer limbs and faces, whose furrows are in its maps alone.
    std::optional<std::size_t> budget;
    std::optional<int> texture_side;  // Without it, nothing is painted.
    std::stop_token stop;
};

// None if it was stopped, or if the budget is too small for even a trunk.
std::optional<FusedWood> fuse_wood(const Skeleton& tree, const Document& document,
                                   const BarkTiles& tiles, const FusingOptions& options);

}  // namespace tw
