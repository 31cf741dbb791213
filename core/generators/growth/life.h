// How large a species is at each age. Lengths are in units of its shoot length, as a plant's are.
#pragma once

#include "core/base/key.h"
#include "core/base/lanes.h"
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

    // Whether the room would hold a point if it were scaled by `reach` about its middle.
    bool holds(Vec3 point, float reach) const;
    Vec3 middle() const { return {0, widest_, 0}; }

    float height;
    float bole;  // Limbs die below this.
    float base;  // Foliage dies below this.

private:
    // A wave over its surface.
    struct Lobe {
        Vec3 way;
        float phase;
    };
    static constexpr std::size_t kLobes = 7;

    float widest_;
    float radius_;
    float power_;  // Of the superellipse that is its top.
    float unevenness_;
    Lanes<Lobe, kLobes + 1> lobes_{};  // The last is flat, and fills the lanes.
};

}  // namespace tw::growth
