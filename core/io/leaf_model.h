// Reads the artist's own leaf or fruit from an OBJ file.
#pragma once

#include "core/geometry/mesh.h"
#include "core/io/files.h"

namespace tw {

// The file's +Y becomes the leaf's length and its +Z the upper side. The origin stays, and the
// longest side becomes 1. Missing normals and texture coordinates are made up.
Result<Mesh> read_leaf_model(std::string_view text);
Result<Mesh> load_leaf_model(const Path& path);

}  // namespace tw
