// Knots, burls and hollows: where they are, and how they move the surface.
#pragma once

#include "core/wood/fused/limbs.h"

namespace tw {

struct Scar {
    ScarKind kind;
    Key key;
    Vec3 centre;  // On the bark.
    Vec3 out;
    Vec3 up;
    Vec2 half_size;
    float limb_radius;

    // Nothing further than this from its centre is touched.
    float reach() const { return kOuterEdge * half_size.y + half_size.x; }
    // In its half sizes, along `cross(up, out)` and `up`. Far off if the point is on another side.
    Vec2 place_of(Vec3 point) const;
    // 1 on its ragged rim.
    float spread_at(Vec2 place) const;
    Vec3 shift_at(Vec3 point) const;

    static constexpr float kOuterEdge = 2;
};

std::vector<Scar> scars_of(const Skeleton& tree, const Document& document, const Limbs& limbs);

}  // namespace tw
