// Materials as UsdPreviewSurface networks.
#pragma once

#include "core/export/scene/scene.h"
#include "core/export/usd/text.h"

namespace tw::usd {

// Takes an image that the file is to carry, and gives its path from the layer.
using AddImage = std::function<std::string(const ExportImage&)>;

std::string material_path(const ExportScene& scene, MaterialIndex material);
void add_materials(Text& out, const ExportScene& scene, const AddImage& add_image);

}  // namespace tw::usd
