// Fills in the planned bark: one closed tube a stem.
#pragma once

#include "core/geometry/geometry.h"
#include "core/mesh/bark_plan.h"

namespace tw {

// Reuses the meshes' storage.
void write_tubes(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                 Mesh& old_bark, Mesh& twigs);

// The same, as a draw call for each of the two meshes that is not empty.
std::vector<DrawCall> bark_calls(const Skeleton& tree, const BarkPlan& plan,
                                 const BarkOptions& options, const std::shared_ptr<Mesh>& old_bark,
                                 const std::shared_ptr<Mesh>& twigs);

}  // namespace tw
