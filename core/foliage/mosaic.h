// Turns the leaves of a shoot on their stalks, so that they neither cut nor shade one another.
#pragma once

#include "core/foliage/grown_group.h"

namespace tw {

// Each keeps its foot. Anything but broad leaves is left as it is.
void turn_into_mosaic(const LayerSpec& layer, std::span<OrganPose> leaves);

}  // namespace tw
