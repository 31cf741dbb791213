// OpenUSD, as a text layer with its textures beside it, or as a package of both.
#pragma once

#include "core/export/output.h"

namespace tw {

Result<> write_usda(const ExportScene& scene, const Output& output);
Result<> write_usdz(const ExportScene& scene, const Output& output);

}  // namespace tw
