// glTF 2.0: a .glb, or a .gltf with its buffer and textures beside it.
#pragma once

#include "core/export/output.h"

namespace tw {

// Each level becomes a node. With wind, the tree must be built up to Parts::lighting.
Result<> write_gltf(const Output& output);

}  // namespace tw
