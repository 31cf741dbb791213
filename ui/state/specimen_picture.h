// Pictures of one copy of a layer, drawn without the renderer.
#pragma once

#include "core/document/explore/ready_layers.h"
#include "core/tree/tree.h"

namespace tw::ui {

inline constexpr Colour kSpecimenSky = rgb(0xb0c4d6);
inline constexpr float kSpecimenAzimuth = 0.3F;

// `parts` are from specimen_of().
Image picture_of_organ(const Tree& tree, int layer, std::span<const Part> parts, float azimuth,
                       int side);

// At the height of its season. A piece that is to grow on another layer is shown on a stalk.
Result<Image> picture_of_group(const LayerGroup& group, bool is_piece, int side);

}  // namespace tw::ui
