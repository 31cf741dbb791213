// What was measured of a real tree: a cloud of points, or a model of cylinders.
#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry/cylinder.h"

namespace tw {

inline constexpr float kMetresAFoot = 0.3048F;

// It has points or cylinders, with Y up.
struct Measured {
    std::vector<Vec3> points;
    std::vector<Cylinder> cylinders;
    glm::dvec3 origin{0};  // In the file's own axes. Survey coordinates are too large for floats.
    // The sizes in metres of its units across and upward, if the file says that they are feet.
    std::optional<Vec3> unit;
};

}  // namespace tw
