// Turns aside each limb that would pass through a thicker one. It comes back to its line beyond.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// Of the tree's size. A stem with a smaller radius is a twig, which may cross anything.
inline constexpr float kLeastPartedRadius = 0.0008F;
// Two limbs that touch within so many of their joint radii of the thinner one's foot are a union.
inline constexpr float kUnionLength = 5;

void keep_limbs_apart(Skeleton& tree);

}  // namespace tw
