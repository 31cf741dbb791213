// A plain mannequin that shows how big the tree is.
#pragma once

#include "core/base/geometry/mesh.h"

namespace tw {

inline constexpr float kFigureHeight = 1.8F;

// It stands at the origin and faces +Z.
Mesh make_figure();

}  // namespace tw
