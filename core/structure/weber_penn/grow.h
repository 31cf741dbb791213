// Gives planned families their shape: curves, forks, vertical attraction and pruning.
#pragma once

#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

// Drops the families that turn out too small to keep.
void grow_brood(const LevelRules& rules, Brood& brood);

}  // namespace tw::weber_penn
