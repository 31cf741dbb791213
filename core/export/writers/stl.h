// Writes binary STL, which holds triangles and nothing else.
#pragma once

#include "core/export/output.h"
#include "core/export/scene/scene.h"

namespace tw {

Result<> write_stl(const ExportScene& scene, const Output& output);

}  // namespace tw
