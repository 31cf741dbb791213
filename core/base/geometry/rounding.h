// Splits the edges of a mesh where they stray from the curved surface that its normals describe.
#pragma once

#include <functional>

#include "core/base/geometry/mesh.h"

namespace tw {

// `tolerance_at` gives how far an edge may stray at a point. Empty if no edge strays further.
Mesh rounded(const Mesh& mesh, const std::function<float(Vec3)>& tolerance_at);

}  // namespace tw
