// The mesh of one FBX model.
#pragma once

#include "core/export/fbx/objects.h"
#include "core/export/output.h"

namespace tw::fbx {

// Its vertices are those of the parts, in order. `materials` are the scene's, by their numbers.
Id add_geometry(Objects& objects, Id model, const ExportScene& scene, const ExportNode& node,
                std::span<const Id> materials, const Output& output);

}  // namespace tw::fbx
