// Writes grown families into the skeleton as stems and nodes.
#pragma once

#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

std::size_t count_nodes(const LevelRules& rules, const Brood& brood);

// Fills the skeleton from the given indices on, and returns the bounds of the new nodes.
Box write_stems(const LevelRules& rules, const Brood& brood, std::uint32_t first_stem,
                std::uint32_t first_node, Skeleton& tree);

}  // namespace tw::weber_penn
