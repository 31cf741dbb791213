// Meshes a layer's stalks with the wood's mesher, in each of their forms.
#pragma once

#include "core/base/geometry/part.h"
#include "core/foliage/grown_group.h"

namespace tw {

// A twig has a bud at the foot of each of `leaves`. In the lightest form each stem is one triangle,
// and in the last resort only the first stem is. One that `is_smooth` is rounder, if it is stout or
// long.
Mesh stalk_mesh(const Skeleton& stalks, std::span<const OrganPose> leaves, Forms::Index form,
                bool is_smooth = false);

// It is flat on top, and widens at its foot into a sheath that clasps the trunk. Its texture
// coordinates run from 0 to 1, from underneath around to underneath, and from its foot to its tip.
Mesh midrib_mesh(const Skeleton& stalks, Forms::Index form, bool ends_in_blade = false);

// A twig for a close-up, with its curves, nodes and buds, and the feet of the needles on it. It
// needs a stem.
Mesh close_stalk_mesh(const Skeleton& stalks, std::span<const OrganPose> needles);

// Likewise, with no corners, and a swollen foot.
Mesh close_green_stalk_mesh(const Skeleton& stalks);

}  // namespace tw
