// The four sides of what a shot sees.
#pragma once

#include <glm/gtc/matrix_access.hpp>

#include "render/shot.h"

namespace tw {

class Frustum {
public:
    explicit Frustum(const Shot& shot) {
        const Mat4 matrix =
            shot.camera.projection(Vec2(shot.size).x / Vec2(shot.size).y) * shot.camera.view();
        for (int i = 0; i < 4; ++i) {
            const Vec4 plane =
                glm::row(matrix, 3) + glm::row(matrix, i / 2) * (i % 2 == 0 ? 1.F : -1.F);
            sides_[i] = plane / glm::length(Vec3(plane));
        }
    }

    bool sees(Vec3 centre, float radius) const {
        return std::ranges::all_of(
            sides_, [&](Vec4 side) { return glm::dot(side, Vec4(centre, 1)) > -radius; });
    }

private:
    std::array<Vec4, 4> sides_{};
};

}  // namespace tw
