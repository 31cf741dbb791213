// The textures that a tree's plain leaves wear: generated, or the artist's own where those can be
// read.
#pragma once

#include "core/base/geometry/material.h"
#include "core/document/document.h"
#include "core/files/images/own_images.h"
#include "core/files/images/scans.h"

namespace tw {

struct LeafMaterial {
    Material leaves;
    FileReport report;
    std::optional<float> proportions;  // The width of the artist's own leaf, in its lengths.
};

// The leaves in the artist's picture, or on their mesh. None if there is none that can be read.
std::vector<Scan> own_leaves(const LeafLook& look, bool solid, const GivenImages& given,
                             FileReport& report);
// Four colourings of the first four, two by two.
LeafMaterial material_of_leaves(const Document& document, std::span<const Scan> leaves);

// A leaf mesh has its own outline, so with `solid` the generated texture has none.
LeafMaterial make_leaf_material(const Document& document, bool solid,
                                const GivenImages& given = {});

}  // namespace tw
