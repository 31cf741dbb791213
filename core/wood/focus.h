// What a camera sees, and how finely, for wood whose detail follows it.
#pragma once

#include "core/base/geometry/frustum.h"

namespace tw {

class Focus {
public:
    // `rows` is the picture's height in pixels.
    Focus(const Mat4& view, const Mat4& projection, int rows)
        : frustum_(projection * view),
          depth_(glm::row(projection * view, 3)),
          perspective_(glm::length(Vec3(depth_))),
          pixel_(2 / (std::abs(projection[1][1]) * static_cast<float>(rows))) {}

    // The size in metres of a pixel on the near side of a ball. It grows quickly out of view.
    float pixel_at(Vec3 centre, float radius) const {
        constexpr float kNearest = 0.03F;       // In metres.
        constexpr float kGrowthUnseen = 0.06F;  // For each metre outside.
        const float depth = glm::dot(depth_, Vec4(centre, 1)) - perspective_ * radius;
        return pixel_ * std::max(depth, kNearest) +
               kGrowthUnseen * std::max(frustum_.distance_to(centre) - radius, 0.F);
    }

    // The camera's place, and how far it is from what it looks at. Without them, nothing is held
    // aside.
    Vec3 eye{0};
    float distance = 0;

private:
    Frustum frustum_;
    Vec4 depth_;
    float perspective_;  // 0 for an orthographic camera.
    float pixel_;        // At a depth of 1.
};

}  // namespace tw
