// Roots that run over a ground of any shape until they find soil.
#pragma once

#include "core/structure/environment/surfaces.h"
#include "core/structure/steps/root_start.h"

namespace tw {

// With its forks. The start's length is the least that it runs.
void add_gripping_root(RootStart start, const Surfaces& set, Skeleton& tree);

}  // namespace tw
