// Several leaves on their twig, in one picture.
#pragma once

#include "core/foliage/blades/leaf_texel.h"

namespace tw {

// `leaf` is the picture of one, which shows `leaf_window`.
LeafMask draw_sprig(const LeafMask& leaf, const Window& leaf_window, int count, int side);

}  // namespace tw
