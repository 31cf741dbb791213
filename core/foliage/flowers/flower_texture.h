// Paints the petals, heart, stamens and sepals of a flower.
#pragma once

#include "core/foliage/layer_spec.h"

namespace tw {

// Four colourings, two by two, each laid out as flower_layout.h says.
Image paint_flower(const LayerSpec& layer);
// The normals that go with that.
Image relief_of_flower(const LayerSpec& layer);

}  // namespace tw
