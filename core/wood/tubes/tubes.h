// Fills in the planned bark: one closed tube a stem.
#pragma once

#include "core/wood/tubes/bark_plan.h"

namespace tw {

// Reuses the meshes' storage.
void write_tubes(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                 Mesh& old_bark, Mesh& twigs);

}  // namespace tw
