// The wood as one closed shell, for printing or sculpting.
#pragma once

#include "core/base/geometry/mesh.h"
#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/document/document.h"
#include "core/structure/skeleton.h"

namespace tw {

// `least_thickness` is in metres, or 0 to suit the tree's size. Wood that is far thinner is left
// out, and the rest is made at least that thick. It is cut flat at the ground.
Result<Mesh> solid_wood(const Skeleton& tree, const Document& document, float least_thickness,
                        const Progress& progress);

}  // namespace tw
