// Binary FBX. It is written here because assimp, the one packaged writer, loses the animation and
// the scale.
#pragma once

#include "core/export/output.h"

namespace tw {

Result<> write_fbx(const ExportScene& scene, const Output& output);

}  // namespace tw
