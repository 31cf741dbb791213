// The growth of a species, flush by flush. Each reads only the one before, so an older tree
// continues a younger one.
#pragma once

#include "core/environment/environment.h"
#include "core/generators/growth/plant.h"

namespace tw::growth {

// The plant's `years` count flushes, and the last of its dates is not before `age`.
Result<Plant> grow_species(const Growth& growth, int seed, float age,
                           const Environment& around = {});

}  // namespace tw::growth
