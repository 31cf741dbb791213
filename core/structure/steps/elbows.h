// Kinks every stem about its course, so that the crown keeps its shape.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// At an `amount` of 1, limbs turn by 20 to 50 degrees at each elbow. Arcs stay as they were.
void add_elbows(const Skeleton& in, float amount, Skeleton& out);

}  // namespace tw
