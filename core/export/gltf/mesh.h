// One part as a glTF primitive.
#pragma once

#include "core/export/gltf/buffer.h"
#include "core/export/output.h"

namespace tw::gltf {

tinygltf::Primitive add_primitive(Model& model, const ExportScene& scene, Part part,
                                  const Output& output);

// No less than it will add to the buffer.
std::size_t primitive_bytes(const ExportScene& scene, const Part& part);

}  // namespace tw::gltf
