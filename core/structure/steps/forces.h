// Bends a finished tree by the forces around it.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Every stem keeps its length, and a small change of a force moves no limb far.
void bend_by_forces(const Skeleton& in, const Environment& around, Skeleton& out);

}  // namespace tw
