// Writes a tree in the format that a file's extension names.
#pragma once

#include "core/io/files.h"
#include "core/pipeline/build.h"

namespace tw {

struct ExportOptions {
    bool leaves = true;
    bool ascii = false;  // For PLY.
};

// Builds the tree at full quality and writes all of its files or none. Returns the build's
// warnings.
Result<Warnings> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options);

}  // namespace tw
