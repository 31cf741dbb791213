// The files that a tree reads.
#pragma once

#include "core/document/document.h"
#include "core/io/file_set.h"
#include "core/params/param.h"

namespace tw {

// Those that its parameters name, and the materials and textures that belong to its meshes.
std::vector<Input> inputs_of(const Document& document);

// The rows that name a file which is not there.
std::vector<Param> missing_files(const Document& document);

}  // namespace tw
