// A tree's thick wood as one surface, in a mesh for each bark that it wears.
#pragma once

#include <stop_token>

#include "core/base/geometry/mesh.h"
#include "core/structure/skeleton.h"
#include "core/wood/bark/bark_materials.h"
#include "core/wood/focus.h"

namespace tw {

struct FusedWood {
    ByBark<std::shared_ptr<const Mesh>> meshes;  // Null for a bark that no face has.
    std::vector<std::uint8_t> holds;             // By stem.
    int limbs = 0;
    int loose_limbs = 0;  // Those that could not be joined, and are closed tubes.

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const std::shared_ptr<const Mesh>& mesh : meshes)
            count += mesh ? mesh->triangle_count() : 0;
        return count;
    }
};

struct FusingOptions {
    // For a LOD: fewer limbs and faces, whose furrows are in its maps alone.
    std::optional<std::size_t> budget;
    bool is_draft = false;  // The trunk, its roots and a few limbs, which are not joined.
    // Faces are small where this looks, and the stems that are `in_focus` are fused however thin.
    const Focus* focus = nullptr;
    std::span<const std::uint8_t> in_focus;
    std::stop_token stop;
};

// None if it was stopped, or if the budget is too small for even a trunk.
std::optional<FusedWood> fuse_wood(const Skeleton& tree, const Document& document,
                                   const BarkMaterials& bark, const FusingOptions& options = {});

}  // namespace tw
