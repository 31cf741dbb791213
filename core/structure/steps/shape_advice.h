// Says where a shape's mesh has had less effect on the tree than its artist would expect.
#pragma once

#include "core/base/result.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Foliage stands `reach` metres out from the tree's wood.
Warnings advice_on_shapes(const Skeleton& tree, const Environment& around, float reach);

}  // namespace tw
