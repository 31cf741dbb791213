// The growth of a species, flush by flush. Each reads only the one before, so an older tree
// continues a younger one.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/growth/plant.h"

namespace tw::growth {

// The plant's `years` count flushes.
Grower grower_by_flushes(const Growth& growth, int seed, const Environment& around);

}  // namespace tw::growth
