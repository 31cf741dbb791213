// Turns the leaves of a shoot on their stalks, so that they neither cut nor shade one another.
#pragma once

#include "core/foliage/grown_group.h"

namespace tw {

// Each keeps its foot. Anything but broad leaves is left as it is.
void turn_into_mosaic(const LayerSpec& layer, std::span<OrganPose> leaves);

// Turns shoots of this length away from those that follow them on the wood.
void turn_shoots_apart(float length, std::span<Placement> shoots);

}  // namespace tw
