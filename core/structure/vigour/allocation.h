// Shares growth out by light, sheds what cannot pay its way, and lets the rest sag.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

// Sets each bud's vigour. The stand must have been weighed, and stays so.
void allocate(Stand& stand);

// Takes out the internodes that are marked, with all beyond them and their buds. The stand must
// have been weighed. The loads that are left still count what has gone, and so does the wood that
// bore it, by `weight` of its length.
void remove_wood(Stand& stand, std::span<const std::uint8_t> is_gone, float weight);

}  // namespace tw::vigour
