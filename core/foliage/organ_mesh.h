// The meshes of an organ's stems and blades, at each step of its own chain of detail.
#pragma once

#include "core/base/geometry/outline.h"
#include "core/base/geometry/part.h"
#include "core/foliage/shoot.h"

namespace tw {

// What stands at each of a shoot's blade poses in place of the generated blade. Either may be null.
struct BladeModel {
    const Mesh* mesh = nullptr;  // Of unit length.
    const Outline* outline = nullptr;
};

Mesh stem_mesh(const OrganSpec& spec, const Shoot& shoot, Forms::Index form);

// A frond's midrib is part of it. The fourth part of each tangent is how far the vertex flutters.
Mesh blade_mesh(const OrganSpec& spec, const Shoot& shoot, Forms::Index form,
                BladeModel model = {});

}  // namespace tw
