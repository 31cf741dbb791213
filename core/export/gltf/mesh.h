// One part as a glTF primitive.
#pragma once

#include "core/export/gltf/buffer.h"
#include "core/export/output.h"

namespace tw::gltf {

tinygltf::Primitive add_primitive(Model& model, const ExportScene& scene, Part part,
                                  const Output& output);

// No less than it will add to the buffer.
std::size_t primitive_bytes(const ExportScene& scene, const Part& part);
// The same for a part that is written without instances, before there is a scene.
std::size_t flat_bytes(const FlatPart& part, int extra_uv_sets, bool has_skin, bool has_colours);

}  // namespace tw::gltf
