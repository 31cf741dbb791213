// Makes meshes of a woven surface: it cuts scars and furrows into it, and gives each face its bark.
#pragma once

#include "core/base/geometry/mesh.h"
#include "core/wood/bark/bark_materials.h"
#include "core/wood/fused/scars.h"
#include "core/wood/fused/surface.h"

namespace tw {

struct Dressing {
    const Skeleton& tree;
    const Document& document;
    const BarkMaterials& bark;
    std::span<const Limb> limbs;
    std::span<const Scar> scars;
    bool is_coarse;  // Its furrows are in its maps alone.
};

// Null for a bark that no face has.
ByBark<std::shared_ptr<const Mesh>> dress_surface(const WoodSurface& surface,
                                                  const Dressing& dressing);

}  // namespace tw
