// How an organ stands, and where each point of a blade's picture then lies.
#pragma once

#include "core/base/key.h"
#include "core/document/looks.h"

namespace tw {

// A leaf, needle, leaflet, petal, flower or fruit.
struct OrganPose {
    Vec3 foot;
    Vec3 along;
    Vec3 up;       // Square to `along`.
    Vec3 outward;  // From the stalk.
    float length;
    float width;
    float fold;  // These three are in radians.
    float curl;
    float twist;
    float dome;  // How far its normals fan out across it.
    int cell;    // Of its texture.
    Key key = 0;
    float openness = 1;  // The share of its sky that the rest of its shoot leaves it.
    float open = 1;      // From a bud or a furled leaf at 0. Below 0, a bud is smaller still.
    Vec3 pedicel{0};     // From the stalk or ray that carries it to its foot.
    Vec3 ray{0};         // From the stalk to that pedicel. Only one of those that share it has it.
};

struct BladePoint {
    Vec3 position;
    Vec3 face;  // These two are the midrib's, beside it.
    Vec3 across;
};

// `width` scales it across at this place.
inline BladePoint point_on(const OrganPose& blade, Vec2 uv, float width = 1) {
    const Vec3 right = glm::cross(blade.along, blade.up);
    // The midrib is an arc, so its chord is half as steep as its end.
    const float half = blade.curl * uv.y / 2;
    const float chord = blade.length * uv.y * (std::abs(half) < 1e-4F ? 1 : std::sin(half) / half);
    const Vec3 midrib = (blade.along * std::cos(half) - blade.up * std::sin(half)) * chord;
    const Vec3 top = blade.up * std::cos(2 * half) + blade.along * std::sin(2 * half);
    const float twist = blade.twist * uv.y;
    const Vec3 across = right * std::cos(twist) + top * std::sin(twist);
    const Vec3 face = top * std::cos(twist) - right * std::sin(twist);
    const float x = 2 * uv.x - 1;
    const Vec3 offset =
        (across * (x * std::cos(blade.fold)) + face * (std::abs(x) * std::sin(blade.fold))) *
        (blade.width * width / 2);
    return {blade.foot + midrib + offset, face, across};
}

inline bool is_bent(const LeafLook& look) {
    return look.form == LeafForm::folded_card || look.form == LeafForm::outline ||
           look.form == LeafForm::whole;
}

// With its stalk, and flat unless its form bends.
inline OrganPose as_card(OrganPose blade, const LeafLook& look) {
    blade.length *= 1 + look.stalk;
    if (!is_bent(look)) blade.fold = blade.curl = blade.twist = blade.dome = 0;
    return blade;
}

}  // namespace tw
