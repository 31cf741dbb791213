// The four sides of what a camera sees.
#pragma once

#include <array>

#include <glm/gtc/matrix_access.hpp>

#include "core/base/math.h"

namespace tw {

class Frustum {
public:
    explicit Frustum(const Mat4& to_clip) {
        for (int i = 0; i < 4; ++i) {
            const Vec4 plane =
                glm::row(to_clip, 3) + glm::row(to_clip, i / 2) * (i % 2 == 0 ? 1.F : -1.F);
            sides_[i] = plane / glm::length(Vec3(plane));
        }
    }

    // Negative inside.
    float distance_to(Vec3 point) const {
        float inside = kHuge;
        for (const Vec4 side : sides_) inside = std::min(inside, glm::dot(side, Vec4(point, 1)));
        return -inside;
    }
    bool sees(Vec3 centre, float radius) const { return distance_to(centre) < radius; }

private:
    std::array<Vec4, 4> sides_{};
};

}  // namespace tw
