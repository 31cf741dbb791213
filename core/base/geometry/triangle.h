// Loose triangles, as a shape's mesh holds them.
#pragma once

#include <array>

#include "core/base/math.h"

namespace tw {

using Triangle = std::array<Vec3, 3>;

// Of the box's extent along an axis, if that axis were up.
inline float share_under_ground(const Box& box, int axis) {
    constexpr float kFlat = 1e-4F;  // Beside its radius.
    return saturate(-box.lower[axis] / (box.size()[axis] + kFlat * box.radius() + 1e-30F));
}

}  // namespace tw
