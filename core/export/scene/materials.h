// A part's material, as files describe one.
#pragma once

#include "core/export/options.h"
#include "core/export/scene/scene.h"
#include "core/tree/tree.h"

namespace tw {

// `label` tells apart the baked materials of one file; it may be empty.
ExportMaterial export_material(const Tree& tree, const Part& part, const std::string& label,
                               const ExportOptions& options);

}  // namespace tw
