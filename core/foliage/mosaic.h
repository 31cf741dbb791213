// Turns the leaves of a shoot on their stalks, so that they neither cut nor shade one another.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Each keeps its foot, and to the box that they filled before, which it returns. Anything but broad
// leaves is left as it is, and has an empty box.
Box turn_into_mosaic(const LayerSpec& layer, std::span<OrganPose> leaves);

}  // namespace tw
