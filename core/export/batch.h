// Variations of a tree: one export for each of a run of seeds.
#pragma once

#include "core/export/export.h"

namespace tw {

struct SeedRange {
    int first = 0;
    int count = 1;
};

// "1-50", or one number.
Result<SeedRange> parse_seeds(std::string_view text);

Path path_for_seed(const Path& path, int seed);

// In parallel. It stops at the first failure, and keeps the trees that were finished.
Result<Exported> export_seeds(const Document& document, SeedRange seeds, const Path& path,
                              const ExportOptions& options, const Progress& progress = {});

}  // namespace tw
