// Stanford PLY. It has no materials, so leaves get real outlines and every vertex a colour.
#pragma once

#include "core/export/output.h"
#include "core/geometry/leaf_instances.h"

namespace tw {

// The triangles that stand for a draw call in the file.
FlatCall ply_call(const Tree& tree, DrawCall call);

Result<> write_ply(const Output& output);

}  // namespace tw
