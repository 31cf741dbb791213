// One variant of a group of layers: every stalk and organ, before any is meshed.
#pragma once

#include "core/foliage/seat.h"

namespace tw {

// A leaf, needle, leaflet, petal, flower or fruit.
struct OrganPose {
    Vec3 foot;
    Vec3 along;
    Vec3 up;       // Square to `along`.
    Vec3 outward;  // From the stalk.
    float length;
    float width;
    float fold;  // These three are in radians.
    float curl;
    float twist;
    float dome;  // How far its normals fan out across it.
    int cell;    // Of its texture.
    Key key = 0;
    float openness = 1;  // The share of its sky that the rest of its shoot leaves it.
};

struct GrownLayer {
    Skeleton stalks;  // Those of all its copies.
    std::vector<OrganPose> organs;
};

// By place in the group. One copy of the layer `first` is grown, with all that it carries.
std::vector<GrownLayer> grow_group(const GroupSpec& group, int variant, int first = 0);

// No fewer than its meshes will have, found without growing it.
double most_triangles_of(const GroupSpec& group);

}  // namespace tw
