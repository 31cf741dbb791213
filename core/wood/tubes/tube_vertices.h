// Writes the vertices of several tubes at once, one to a lane.
#pragma once

#include "core/base/geometry/mesh.h"
#include "core/wood/tubes/bark_plan.h"

namespace tw {

// `meshes` are the vertices of old bark, then of twigs. It is quickest if stems that follow one
// another have the same numbers of sides and rings.
void write_tube_vertices(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                         std::span<const std::uint32_t> stems, std::array<Vertex*, 2> meshes);

}  // namespace tw
