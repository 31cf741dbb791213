// A crown's size, with waves over its surface.
#pragma once

#include <tuple>

#include "core/base/key.h"
#include "core/base/powers.h"
#include "core/base/trig.h"
#include "core/structure/growth/life.h"

namespace tw::growth {

class CrownEnvelope : public CrownSize {
public:
    CrownEnvelope(const Growth& growth, Key tree, float age);

    // Whether it would hold a point if it were scaled by `reach` about its middle.
    // It is for code in lanes.
    bool holds(Vec3 point, float reach) const {
        // Limbs must pass through the space below the crown, so it is less strict there.
        const bool is_above = point.y > widest;
        const float depth = is_above ? height - widest : depth_below();
        const Vec3 place =
            (point - Vec3(0, widest, 0)) / Vec3(radius, std::max(depth, 1e-3F), radius);
        const float exponent = is_above ? power : 2;
        const Vec3 way = unit_or(place, kUp);
        const float waves = std::apply(
            [&](const auto&... lobe) {
                return (sin_cos(glm::dot(way, lobe.way) + lobe.phase).sin + ...);
            },
            lobes_);
        // The top keeps nearer to the species' height than the sides do to its width.
        const float swell = waves * unevenness_ * (1 - 0.7F * square(way.y));
        const Vec2 out = Vec2(glm::length(Vec2(place.x, place.z)), std::abs(place.y)) /
                         (reach * std::max(1 + swell, 0.3F));
        return power_of(out.x, exponent) + power_of(out.y, exponent) < 1;
    }

private:
    // A wave over its surface.
    struct Lobe {
        Vec3 way;
        float phase;
    };

    float unevenness_;
    std::array<Lobe, 7> lobes_{};
};

}  // namespace tw::growth
