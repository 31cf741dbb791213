// A rig as glTF joints, with the wind as their looping animation.
#pragma once

#include "core/export/gltf/buffer.h"
#include "core/export/scene/scene.h"

namespace tw::gltf {

// Becomes the model's only skin, and joins its scene.
void add_skin(Model& model, const ExportSkin& own);

}  // namespace tw::gltf
