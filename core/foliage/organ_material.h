// The textures of a layer's organs: generated, or from the artist's pictures.
#pragma once

#include "core/base/geometry/material.h"
#include "core/base/geometry/outline.h"
#include "core/foliage/layer_spec.h"

namespace tw {

struct OrganMaterial {
    Material material;
    std::optional<Outline> outline;  // Of one blade, if it is cut out.
};

// It holds four colourings, two by two. If the layer has_cells(), each of those holds four blades.
OrganMaterial make_organ_material(const LayerSpec& layer);

// Four colourings of these pictures, two by two.
Material material_of_scans(const LayerSpec& layer, std::span<const Scan> scans);

}  // namespace tw
