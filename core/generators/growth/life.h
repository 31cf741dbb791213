// How large a species is at each age. Lengths are in units of its shoot length, as a plant's are.
#pragma once

#include "core/base/key.h"
#include "core/document/growth.h"

namespace tw::growth {

// The length of one flush of growth. A sapling makes two in a year, and a veteran one in many.
inline constexpr float kFlush = 0.55F;

// The age at which the flush ends that began at `age`.
float end_of_flush(const Growth& growth, float age);

// In metres, above the flare and before the tree's scale.
float trunk_radius(const Growth& growth, float age);

// The space that a tree's branches can reach at one age.
class CrownRoom {
public:
    CrownRoom(const Growth& growth, Key tree, float age);

    // Below 1 inside, and in proportion to the distance from the crown's middle.
    float outness(Vec3 point) const;
    Vec3 middle() const { return {0, widest_, 0}; }

    float height;
    float bole;  // Limbs die below this.
    float base;  // Foliage dies below this.

private:
    static constexpr int kLobes = 7;

    float widest_;
    float radius_;
    float power_;  // Of the superellipse that is its top.
    float unevenness_;
    std::array<Vec4, kLobes> lobes_;  // Waves over its surface: a direction and a phase.
};

}  // namespace tw::growth
