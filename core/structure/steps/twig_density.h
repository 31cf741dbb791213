// Thins or thickens a finished crown by its small branches. No limb moves.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// A greater `density` only adds to what a lesser one has. Added stems come after all of `in`'s.
void set_twig_density(const Skeleton& in, float density, Skeleton& out);

}  // namespace tw
