// The unbranched veins of a monocot: side by side from its midrib, or from its base to its tip.
#pragma once

#include "core/foliage/blades/venation.h"

namespace tw {

Venation straight_veins(const BladeShape& shape, const LeafLook& look, unsigned individual);

}  // namespace tw
