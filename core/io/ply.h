// Stanford PLY. It has no materials, so leaves get real outlines and every vertex a colour.
#pragma once

#include "core/io/files.h"
#include "core/pipeline/tree.h"

namespace tw {

void write_ply(const Tree& tree, const Lod& lod, bool ascii, const Path& path, FileSet& files);

}  // namespace tw
