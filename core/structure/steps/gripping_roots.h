// Roots that run over a ground of any shape until they find soil.
#pragma once

#include "core/structure/environment/surfaces.h"
#include "core/structure/steps/root_start.h"

namespace tw {

// With their forks. A start's length is the least that it runs.
void add_gripping_roots(std::span<const RootStart> starts, const Surfaces& set, Skeleton& tree);

}  // namespace tw
