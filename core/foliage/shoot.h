// The layout of one organ: its stem and side shoots, and where each blade stands on them.
// It grows from the origin along z, with its upper side towards y. Lengths are in metres.
#pragma once

#include <vector>

#include "core/base/key.h"
#include "core/foliage/organ.h"

namespace tw {

struct ShootAxis {
    std::vector<Vec3> points;  // At equal steps.
    float length = 0;
    float radius = 0;  // At its foot.
    int order = 0;

    // `t` runs from 0 at the foot to 1 at the tip.
    Vec3 point_at(float t) const;
    Vec3 direction_at(float t) const;
    float radius_at(float t) const;
};

// A leaf, needle, leaflet, flower or fruit.
struct BladePose {
    Vec3 foot;
    Vec3 along;
    Vec3 up;       // Square to `along`.
    Vec3 outward;  // From the stem.
    float length;
    float width;
    float fold;  // These three are in radians.
    float curl;
    float twist;
    int cell;  // Of the organ's texture.
};

struct Shoot {
    std::vector<ShootAxis> axes;
    std::vector<BladePose> blades;
};

Shoot grow_shoot(const OrganSpec& spec, int variant);

}  // namespace tw
