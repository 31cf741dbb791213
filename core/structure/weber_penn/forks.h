// Decides where a family forks. That needs no geometry, so it comes first.
#pragma once

#include "core/base/result.h"
#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

// Fails if a single family of the level is past the size limits.
Result<LevelRules> level_rules(const WeberPenn& tree, int depth, float scale, float stretch);

bool is_base_split(const LevelRules& rules, int segment);

// Adds the bud's family to `brood`, with room for its segments, unless it is too short to grow.
// `bud` must outlive it. Returns the number of segments.
std::size_t plan_family(const LevelRules& rules, const Bud& bud, Brood& brood);

}  // namespace tw::weber_penn
