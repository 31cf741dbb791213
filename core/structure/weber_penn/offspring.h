// Writes what a family bears: the next level's buds or, on the last level, leaves.
#pragma once

#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

void write_trunk_buds(const WeberPenn& tree, Key root, Buffer<Bud>& buds);

// `out` has room for count_offspring() items. `first_stem` is the brood's place in the skeleton.
void write_buds(const LevelRules& rules, const Brood& brood, std::uint32_t first_stem, Bud* out);
void write_leaves(const LevelRules& rules, const Brood& brood, std::uint32_t first_stem,
                  Placement* out);

}  // namespace tw::weber_penn
