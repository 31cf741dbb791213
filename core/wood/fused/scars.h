// Knots, burls and hollows: where they are, and how they move the surface.
#pragma once

#include "core/wood/fused/limbs.h"

namespace tw {

// What scars do to the wood at one point.
struct ScarEffect {
    Vec3 shift{0};
    Vec2 slide{0};    // Of the bark, in metres, so that it is not stretched down a steep wall.
    float young = 0;  // These are from 0 to 1. Wound wood has young bark.
    float rough = 0;
    float bare = 0;
    float shade = 0;
};

struct Scar {
    ScarKind kind;
    Key key;
    int limb;
    Vec2 on_limb;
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
    // `edge` is the size of the faces there. What they cannot show is left out.
    void add_effect(Vec3 point, float edge, ScarEffect& effect) const;

    static constexpr float kOuterEdge = 2;
};

std::vector<Scar> scars_of(const Skeleton& tree, const Document& document, const Limbs& limbs);
// The small knots along the limbs, where they have lost branches.
std::vector<Scar> eyes_of(const Document& document, const Limbs& limbs);

}  // namespace tw
