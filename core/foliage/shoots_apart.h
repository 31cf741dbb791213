// Turns each shoot away from those that are next to it on the wood.
#pragma once

#include <span>

#include "core/base/geometry/placement.h"

namespace tw {

// `length` is that of a shoot of size 1.
void turn_shoots_apart(float length, std::span<Placement> shoots);

}  // namespace tw
