// Merges the feet of neighbouring branches, so that limbs fork repeatedly.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// `share` of the branches may move onto a sister that passes near their tips. Every tip stays
// where it is, and so does the crown's shape.
void ramify(const Skeleton& in, float share, Skeleton& out);

}  // namespace tw
