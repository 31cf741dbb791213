// Turns the leaves of a shoot on their stalks, so that they neither cut nor shade one another.
#pragma once

#include "core/base/geometry/placement.h"
#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Each keeps its foot, and to the box that they filled before, which it returns. Anything but broad
// leaves is left as it is, and has an empty box.
Box turn_into_mosaic(const LayerSpec& layer, std::span<OrganPose> leaves);

// Turns shoots of this length away from those that follow them on the wood.
void turn_shoots_apart(float length, std::span<Placement> shoots);

}  // namespace tw
