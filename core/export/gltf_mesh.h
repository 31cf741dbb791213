// One draw call as a glTF primitive.
#pragma once

#include "core/export/gltf_buffer.h"
#include "core/export/output.h"

namespace tw::gltf {

// `rig` is needed only if the wind is written as bones. The material is left to the caller.
tinygltf::Primitive add_primitive(tinygltf::Model& model, const Output& output, DrawCall call,
                                  const Rig& rig);

// No less than it will add to the buffer.
std::size_t primitive_bytes(const Output& output, const DrawCall& call);

}  // namespace tw::gltf
