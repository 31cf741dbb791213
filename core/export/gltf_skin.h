// A rig as glTF joints, with the wind as their looping animation.
#pragma once

#include "core/export/gltf_buffer.h"
#include "core/tree/tree.h"

namespace tw::gltf {

// Becomes the model's only skin, and joins its scene.
void add_skin(tinygltf::Model& model, const Tree& tree, const Rig& rig, const std::string& name);

}  // namespace tw::gltf
