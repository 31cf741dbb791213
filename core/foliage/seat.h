// Where one copy of a layer stands in a prototype, and what growing and arranging copies share.
// A prototype grows from the origin along z, with its upper side towards y. Lengths are in metres.
#pragma once

#include "core/foliage/layer_spec.h"
#include "core/structure/skeleton.h"

namespace tw {

// Saved trees depend on these numbers: add to the list, but never renumber it.
enum class SeatDraw : std::uint8_t {
    variant = 1,
    node = 2,
    side = 3,
    bundle = 4,
    pose = 5,
    shape = 6
};

struct Seat {
    Vec3 foot{0};
    Vec3 along{0, 0, 1};
    Vec3 up{0, 1, 0};       // Square to `along`.
    Vec3 outward{0, 1, 0};  // From the stalk that carries it.
    float place = 0.5F;     // Among its neighbours, from 0 for the oldest to 1 for the youngest.
    Key key = 0;            // No two in a prototype have the same.
    float size = 1;
    float order = 0;   // A flower at 0 opens first, and one at 1 last.
    float youth = -1;  // In a rosette, from 0 for the oldest to 1. Otherwise negative.
    float lean = 0;    // Radians from the axis of its rosette.
    Vec3 pedicel{0};   // These two are as an OrganPose has them.
    Vec3 ray{0};

    Vec3 right() const { return glm::cross(up, along); }
};

// One stem of a stalk, and how many copies go on it.
struct BearingStem {
    std::span<const Node> nodes;
    Key key;
    Vec3 right;
    float bare;  // The share of it, from its foot, that has none.
    int count;
};

// At an angle to the stalk, with its upper side towards the stalk's tip.
inline Seat leaning(Vec3 foot, Vec3 along, Vec3 radial, float angle) {
    return {foot, along * std::cos(angle) + radial * std::sin(angle),
            along * std::sin(angle) - radial * std::cos(angle), radial};
}

// The point at `t`, which is 0 at a stalk's foot and 1 at its tip.
inline Node node_along(std::span<const Node> stalk, float t) {
    return node_at(stalk, t * stalk.back().arc);
}

// Smoothed, so that neighbours on a zigzag stalk point alike.
inline Vec3 direction_along(std::span<const Node> stalk, float t) {
    constexpr float kEitherSide = 0.06F;
    return normalize_or(node_along(stalk, saturate(t + kEitherSide)).position -
                            node_along(stalk, saturate(t - kEitherSide)).position,
                        {0, 0, 1});
}

// Square to `direction`. An azimuth of 0 is to the side, and a quarter turn is up. It flips
// where `direction` passes through the vertical.
inline Vec3 radial_of(Vec3 direction, float azimuth) {
    const Vec3 side = normalize_or(glm::cross(kUp, direction), {1, 0, 0});
    return side * std::cos(azimuth) + glm::cross(direction, side) * std::sin(azimuth);
}

// Each part is within ±1.
inline Vec3 random_offset(Key draws) {
    return {signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)};
}

inline int count_at_a_node(Arrangement arrangement) {
    constexpr int kWhorl = 4;
    return arrangement == Arrangement::whorled    ? kWhorl
           : arrangement == Arrangement::opposite ? 2
                                                  : 1;
}

// Of the `index`th thing along a stalk. Each pair or whorl stands in the gaps of the last.
inline float azimuth_of(Arrangement arrangement, int index) {
    if (arrangement == Arrangement::two_ranked) return kPi * static_cast<float>(index);
    const int together = count_at_a_node(arrangement);
    if (together == 1) return kGoldenAngle * static_cast<float>(index);
    const int node = index / together;
    return (kTau * static_cast<float>(index) + kPi * static_cast<float>(node)) /
           static_cast<float>(together);
}

}  // namespace tw
