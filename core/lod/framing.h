// Where a picture of the whole tree is taken from.
#pragma once

#include "core/base/raster/raster.h"
#include "core/tree/geometry.h"

namespace tw {

// Holds the whole tree as a camera at these angles, in degrees, would see it from far away.
inline ImagePlane plane_around(const Geometry& geometry, float azimuth, float elevation) {
    const Quat rotation = glm::angleAxis(azimuth * kDegree, kUp) *
                          glm::angleAxis(-elevation * kDegree, Vec3(1, 0, 0));
    ImagePlane plane{geometry.bounds.centre(), rotation * Vec3(1, 0, 0), rotation * kUp};
    const auto reach = [&](Vec3 way) {
        return 1.03F *
               std::min(glm::dot(glm::abs(way), geometry.bounds.size()) / 2, geometry.radius);
    };
    plane.half_size = {reach(plane.right), reach(plane.up)};
    return plane;
}

}  // namespace tw
