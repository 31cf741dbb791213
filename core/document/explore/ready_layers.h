// The groups of layers that an artist starts from. They are in data/layers.
#pragma once

#include "core/document/layers.h"

namespace tw {

// The first layer's name is the group's. Each of the others is `on` an earlier one of the group.
using LayerGroup = std::vector<Layer>;

// To grow on the wood.
std::span<const LayerGroup> ready_groups();
// To grow on another layer.
std::span<const LayerGroup> ready_pieces();

}  // namespace tw
