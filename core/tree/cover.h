// How much foliage a finished tree has, and how much sky it lets through. Both need its materials.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// Of one side, in square metres, as an export of LOD 0 has it.
float leaf_area_of(const Tree& tree);

// The share of the crown that is seen through from the front. Bays in its outline do not count.
float sky_through(const Tree& tree);

}  // namespace tw
