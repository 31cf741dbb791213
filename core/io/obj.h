// Wavefront OBJ, with an MTL file and textures that are named after it.
#pragma once

#include "core/io/files.h"
#include "core/pipeline/tree.h"

namespace tw {

void write_obj(const Tree& tree, const Lod& lod, const Path& path, FileSet& files);

}  // namespace tw
