// The files that a tree reads.
#pragma once

#include "core/base/params/param.h"
#include "core/document/document.h"
#include "core/files/file_set.h"

namespace tw {

// Those that its parameters name, and the materials and textures that belong to its meshes.
std::vector<Input> inputs_of(const Document& document);

// The rows that name a file which is not there.
std::vector<Param> missing_files(const Document& document);

}  // namespace tw
