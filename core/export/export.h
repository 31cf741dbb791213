// Writes a tree in the format that a file's extension names.
#pragma once

#include "core/base/progress.h"
#include "core/export/choices.h"
#include "core/export/family.h"
#include "core/export/scene/images.h"
#include "core/export/size_budget.h"

namespace tw {

class Builder;

struct Exported {
    std::vector<Path> files;  // Not counting their materials and textures.
    Warnings warnings;
};

// Builds the tree at full quality and writes all of its files or none.
Result<Exported> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options, const Progress& progress = {});

// What the seeds of one export have in common.
struct SeedsShare {
    Family family;                         // Their textures are named after it.
    std::shared_ptr<const Builder> first;  // It has those textures, once one seed is built.
    std::shared_ptr<ImageEncoder> encoder = std::make_shared<ImageEncoder>();
};

// After the first, several threads may call it at once.
Result<Exported> export_seed(const Document& document, const Path& path,
                             const ExportOptions& options, const Progress& progress,
                             SeedsShare& share);

// The names that an export to `path` gives its meshes. `options` are those in force.
std::vector<Path> lod_files(const Document& document, const Path& path,
                            const ExportOptions& options);

// What that export would come to. No file is kept.
Result<ExportSize> measure_export(const Document& document, const ExportChoices& choices,
                                  const Progress& progress = {});

}  // namespace tw
