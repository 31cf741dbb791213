// Gathers a crown's foliage into the few masses that a stylised tree is made of.
#pragma once

#include "core/document/style.h"
#include "core/geometry/part.h"

namespace tw {

// An ellipsoid, or a tier that rises `radii.y` from its centre.
struct Clump {
    Vec3 centre;
    Vec3 radii;
    Anchor anchor;
    Key key;
};

// From the placed foliage among `parts`. There are none if the tree is bare.
std::vector<Clump> clumps_of(std::span<const Part> parts, const Skeleton& tree,
                             const Stylisation& style);

}  // namespace tw
