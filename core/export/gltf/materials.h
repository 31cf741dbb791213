// The materials of a glTF file, and their textures.
#pragma once

#include "core/export/gltf/buffer.h"
#include "core/export/output.h"

namespace tw::gltf {

// The textures go into the buffer if they are `embedded`, and otherwise beside the model.
void add_materials(Model& model, const ExportScene& scene, const Output& output, bool embedded);

// A file's name as a relative URI.
std::string uri_of(std::string_view name);

}  // namespace tw::gltf
