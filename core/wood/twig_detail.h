// What a twig has that only shows from close by: curves, swollen nodes, buds and spurs.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// The same stems in the same order, and after them the buds and spurs. It has no leaves. `pixels`
// is the size of a pixel at each stem, or kHuge for one that is to stay as it is. No living twig
// is thinner than `tip_radius`.
Skeleton with_twig_detail(const Skeleton& tree, std::span<const float> pixels, float tip_radius);

}  // namespace tw
