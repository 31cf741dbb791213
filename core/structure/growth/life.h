// How large a species is at each age. Lengths are in units of its shoot length, as a plant's are.
#pragma once

#include <tuple>

#include "core/base/key.h"
#include "core/base/powers.h"
#include "core/base/trig.h"
#include "core/document/growth.h"

namespace tw::growth {

// The length of one flush of growth. A sapling makes two in a year, and a veteran one in many.
inline constexpr float kFlush = 0.55F;

// The age at which the flush ends that began at `age`.
float end_of_flush(const Growth& growth, float age);

// In metres, above the flare and before the tree's scale.
float trunk_radius(const Growth& growth, float age);

// The space that a tree's branches can reach at one age.
class CrownEnvelope {
public:
    CrownEnvelope(const Growth& growth, Key tree, float age);

    // Whether it would hold a point if it were scaled by `reach` about its middle.
    // It is for code in lanes.
    bool holds(Vec3 point, float reach) const {
        // Limbs must pass through the space below the crown, so it is less strict there.
        const bool is_above = point.y > widest_;
        const float depth = is_above ? height - widest_ : 1.5F * (widest_ - base) + 3 * kFlush;
        const Vec3 place =
            (point - Vec3(0, widest_, 0)) / Vec3(radius_, std::max(depth, 1e-3F), radius_);
        const float power = is_above ? power_ : 2;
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
        return power_of(out.x, power) + power_of(out.y, power) < 1;
    }

    float height;
    float bole;  // Limbs die below this.
    float base;  // Foliage dies below this.

private:
    // A wave over its surface.
    struct Lobe {
        Vec3 way;
        float phase;
    };

    float widest_;
    float radius_;
    float power_;  // Of the superellipse that is its top.
    float unevenness_;
    std::array<Lobe, 7> lobes_{};
};

}  // namespace tw::growth
