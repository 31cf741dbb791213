// The meshes of the shapes that need no file: plain forms, a rock, an arch, a pergola and a
// trellis.
#pragma once

#include "core/files/assets.h"

namespace tw {

// About its middle, and within its size.
std::vector<Triangle> faces_of_form(ShapeForm form, Vec3 size);

// Likewise. A trellis has its posts and wires.
ShapeMesh mesh_of_form(const SceneShape& shape);

}  // namespace tw
