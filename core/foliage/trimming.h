// Keeps foliage inside its crown volume and out of obstacles, and applies the brushes to it.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

bool trims_foliage(const Document& document, const Environment& around);

// `extent` is the box of one organ of size 1. One that would stick out is turned in or made
// smaller, and is lost only if that fails.
Buffer<Placement> trimmed_foliage(const Buffer<Placement>& organs, const Box& extent,
                                  const Skeleton& tree, const Document& document,
                                  const Environment& around);

}  // namespace tw
