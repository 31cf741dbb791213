// The light that each bud gets, under the leaves of the whole stand.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

// Measures the light, and gives each bud its own.
void survey(Stand& stand);

// These two are by the last survey. The first is from 0 to 1.
float light_at(const Stand& stand, Vec3 point);
// Towards the light, and longer the faster it grows that way.
Vec3 brighter_at(const Stand& stand, Vec3 point);

}  // namespace tw::vigour
