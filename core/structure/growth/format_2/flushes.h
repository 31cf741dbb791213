// How a species grew in format 2. This folder is frozen: stored trees depend on all of it.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/growth/plant.h"

namespace tw::growth {

// The plant's `years` count flushes.
Grower grower_by_flushes(const Growth& growth, int seed, const Environment& around);

}  // namespace tw::growth
