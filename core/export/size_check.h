// Refuses a tree that is too large before its textures are painted and its LODs are baked.
#pragma once

#include "core/document/document.h"
#include "core/export/formats.h"
#include "core/export/options.h"

namespace tw {

// It counts only what the file is sure to hold. The writers make the exact checks.
Result<> check_size_early(const Document& document, Format format, const ExportOptions& options);

}  // namespace tw
