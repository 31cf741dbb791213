// Meshes the surface on which a field is 0, by marching cubes (Lorensen and Cline 1987). Each
// cube's polygons are traced around its faces and not looked up, so they always meet their
// neighbours', and the result is closed and never cuts itself.
#pragma once

#include <functional>

#include "core/base/geometry/mesh.h"
#include "core/base/progress.h"

namespace tw {

inline constexpr int kBlockCells = 6;
// No vertex is nearer than this to a corner of its cell, which keeps vertices apart.
inline constexpr float kLeastOfEdge = 0.06F;

// Negative inside. It is asked about the corners of a block's cells, from several threads.
using BlockField = std::function<float(glm::ivec3 block, Vec3 point)>;

// `blocks` must hold all of the surface. Anchors and texture coordinates are left at 0.
Mesh isosurface(std::span<const glm::ivec3> blocks, float cell, const BlockField& field,
                const Progress& progress);

}  // namespace tw
