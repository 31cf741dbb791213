// Writes a tree in the format that a file's extension names.
#pragma once

#include <optional>

#include "core/io/files.h"
#include "core/pipeline/build.h"

namespace tw {

struct ExportOptions {
    bool leaves = true;
    bool ascii = false;            // For PLY.
    std::optional<int> level = 0;  // Without one, each goes to a file of its own.
};

struct Exported {
    std::vector<Path> files;  // Not counting their materials and textures.
    Warnings warnings;
};

// Builds the tree at full quality and writes all of its files or none.
Result<Exported> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options);

}  // namespace tw
