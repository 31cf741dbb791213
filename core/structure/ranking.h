// Which stems matter most, for whatever can afford only some of them.
#pragma once

#include <vector>

#include "core/structure/skeleton.h"

namespace tw {

// Flags about `count` of the thickest stems, and every trunk.
std::vector<std::uint8_t> thickest_stems(const Skeleton& tree, std::size_t count);

// Stems by falling worth, but never one before its parent: any first few make a whole tree.
std::vector<std::uint32_t> stems_by_worth(const Skeleton& tree, std::vector<float> worth);

}  // namespace tw
