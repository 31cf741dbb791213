// The files that a tree reads.
#pragma once

#include "core/document/document.h"
#include "core/io/file_set.h"

namespace tw {

// Those that its parameters name, and the materials and textures that belong to its meshes.
std::vector<Input> inputs_of(const Document& document);

// The first colour texture that an OBJ's materials name. Empty if there is none.
Path colour_map_of(const Path& obj);
// The first MTL file that an OBJ names and that exists, or empty.
Path material_library_of(const Path& obj);

}  // namespace tw
