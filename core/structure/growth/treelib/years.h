// The simulation. Each year reads only the one before, so an older tree continues a younger one.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/growth/plant.h"

namespace tw::growth {

Grower grower_by_years(const Growth& growth, int seed, const Environment& around);

}  // namespace tw::growth
