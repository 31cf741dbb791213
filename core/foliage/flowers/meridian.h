// The profile of the surface of revolution on which a whorl of petals or sepals lies.
#pragma once

#include <array>

#include "core/base/math.h"

namespace tw {

// The degrees between a petal and the flower's axis, at even steps from its claw to its tip.
using Meridian = std::array<float, 9>;

// Through five of them.
constexpr Meridian meridian_through(const std::array<float, 5>& angles) {
    Meridian own{};
    for (std::size_t i = 0; i < own.size(); ++i)
        own.at(i) = (angles.at(i / 2) + angles.at((i + 1) / 2)) / 2;
    return own;
}

// What full cupping adds to free petals.
inline constexpr Meridian kCupped = meridian_through({4, -52, -78, -92, -108});

inline Meridian between_meridians(const Meridian& from, const Meridian& to, float t) {
    Meridian own{};
    for (std::size_t i = 0; i < own.size(); ++i) own.at(i) = mix(from.at(i), to.at(i), t);
    return own;
}

// A meridian as points: how far each is from the axis, and how far along it.
class PetalLine {
public:
    PetalLine(const Meridian& angles, float length, float start) : points_{Vec2(start, 0)} {
        for (int step = 0; step < kSteps; ++step) {
            const float at = (static_cast<float>(step) + 0.5F) / kSteps * (Meridian().size() - 1);
            const auto before = static_cast<std::size_t>(at);
            const float angle =
                mix(angles.at(before), angles.at(before + 1), glm::fract(at)) * kDegree;
            points_.at(step + 1) =
                points_.at(step) + Vec2(std::sin(angle), std::cos(angle)) * (length / kSteps);
        }
    }

    // `lift` is towards the inside of the flower.
    Vec2 at(float t, float lift = 0) const {
        const int before = std::min(static_cast<int>(t * kSteps), kSteps - 1);
        const Vec2 run = points_.at(before + 1) - points_.at(before);
        const Vec2 own = points_.at(before) + run * (t * kSteps - static_cast<float>(before)) +
                         Vec2(-run.y, run.x) * (lift / (glm::length(run) + 1e-12F));
        return {std::max(own.x, 0.F), own.y};
    }

private:
    static constexpr int kSteps = 24;
    std::array<Vec2, kSteps + 1> points_;
};

}  // namespace tw
