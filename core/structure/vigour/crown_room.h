// How far out a point is in the space that a species can reach at one age.
#pragma once

#include "core/structure/growth/life.h"

namespace tw::vigour {

class CrownRoom : public growth::CrownSize {
public:
    CrownRoom(const Growth& growth, float age);

    // 0 at its middle and 1 on its surface. `point` is from the tree's foot.
    float extent_at(Vec3 point) const {
        const float rise = point.y - widest;
        const Vec2 place(std::sqrt(point.x * point.x + point.z * point.z) / radius,
                         rise * (rise > 0 ? per_top_ : per_depth_));
        if (rise <= 0) return glm::length(place);
        const float sum = place.x + place.y;
        const float step = place.y / sum * kSteps;
        const int before = std::min(static_cast<int>(step), kSteps - 1);
        return sum * mix(norms_[before], norms_[before + 1], step - static_cast<float>(before));
    }

private:
    static constexpr int kSteps = 16;

    float per_top_;
    float per_depth_;
    std::array<float, kSteps + 1> norms_{};  // The superellipse's, along the line x + y = 1.
};

}  // namespace tw::vigour
