// How large a species is at each age. Lengths are in units of its shoot length, as a plant's are.
#pragma once

#include "core/document/growth.h"

namespace tw::growth {

// The length of one flush of growth. A sapling makes two in a year, and a veteran one in many.
inline constexpr float kFlush = 0.55F;

// The age at which the flush ends that began at `age`.
float end_of_flush(const Growth& growth, float age);

// In metres, above the flare and before the tree's scale.
float trunk_radius(const Growth& growth, float age);

// The space that a tree's branches can reach at one age. Its top is a superellipse.
struct CrownSize {
    CrownSize(const Growth& growth, float age);

    // Limbs must pass through the space below the crown, so it is less strict there.
    float depth_below() const { return 1.5F * (widest - base) + 3 * kFlush; }

    float height;
    float bole;  // Limbs die below this.
    float base;  // Foliage dies below this.
    float widest;
    float radius;
    float power;
};

}  // namespace tw::growth
