// The textures of a layer's blades, petals or fruit.
#pragma once

#include "core/base/geometry/outline.h"
#include "core/foliage/blades/leaf_material.h"
#include "core/foliage/organ.h"

namespace tw {

struct OrganMaterial {
    Material material;
    FileReport report;
    std::optional<Outline> outline;    // Of one blade, if it is cut out.
    std::optional<float> proportions;  // Of the artist's own picture, if it is to be kept.
};

// Like any leaf's, it holds four colourings, two by two. If the organ has_cells(), each of those
// holds four different blades. A `solid` one has no outline.
OrganMaterial make_organ_material(const OrganSpec& spec, bool solid, const GivenImages& given);

}  // namespace tw
