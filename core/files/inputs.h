// The files that a tree reads.
#pragma once

#include "core/base/params/param.h"
#include "core/document/document.h"
#include "core/files/file_set.h"

namespace tw {

// The one that a row names, and then the maps, materials and buffers that are read with it.
std::vector<Path> files_of(const Param& row, const Document& document);
// Those of every row.
std::vector<Input> inputs_of(const Document& document);

// The rows that name a file which is not there.
std::vector<Param> missing_files(const Document& document);

}  // namespace tw
