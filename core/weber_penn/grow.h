// Grows a bud into a family: curves, splits, vertical attraction and pruning.
#pragma once

#include "core/base/result.h"
#include "core/weber_penn/family.h"

namespace tw::weber_penn {

// Fails if a single family of the level is past the size limits.
Result<LevelRules> level_rules(const WeberPenn& tree, int depth, float scale, float stretch);

// Adds the bud's family to `brood`, unless it is too small to keep. `bud` must outlive it.
// Returns the number of segments grown, kept or not.
std::size_t grow_family(const LevelRules& rules, const Bud& bud, Brood& brood);

}  // namespace tw::weber_penn
