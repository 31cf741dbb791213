// A part's placements as nodes with EXT_mesh_gpu_instancing.
#pragma once

#include "core/export/gltf/mesh.h"

namespace tw::gltf {

// Returns the nodes: one for each of the texture's four colourings that is worn.
std::vector<int> add_instances(Model& model, const ExportScene& scene, const Part& part,
                               const Output& output);

}  // namespace tw::gltf
