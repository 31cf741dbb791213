// One variant of a group of layers: every stalk and organ, before any is meshed.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/seat.h"

namespace tw {

struct GrownLayer {
    Skeleton stalks;  // Those of all its copies.
    std::vector<OrganPose> organs;
    Box room;  // What its leaves filled before they turned into a mosaic. Empty if they did not.
};

// By place in the group. One copy of the layer `first` is grown, with all that it carries.
std::vector<GrownLayer> grow_group(const GroupSpec& group, int variant, int first = 0);

// No fewer than its meshes will have, found without growing it.
double most_triangles_of(const GroupSpec& group);

}  // namespace tw
