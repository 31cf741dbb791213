// Draws the four different blades that a shoot or frond wears, with no colour yet.
#pragma once

#include "core/foliage/blades/leaf_mask.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Needles run from the oldest, in cell 0, to the youngest. A frond's last cell is its midrib.
LeafMask draw_blade(const LayerSpec& layer, int cell);

}  // namespace tw
