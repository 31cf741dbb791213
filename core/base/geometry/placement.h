// Where a vertex, or one copy of a mesh, is attached to the tree.
#pragma once

#include <array>
#include <cstdint>

#include "core/base/math.h"

namespace tw {

// A place on the tree in 32 bits: a stem, and the fraction of its span. Whatever carries an anchor
// moves with that place in the wind.
using Anchor = std::uint32_t;

inline Anchor make_anchor(std::uint32_t stem, float fraction) {
    // On a stem of no length the fraction is not a number, which must not reach the stem's bits.
    const float along = fraction > 0 ? std::min(fraction, 1.F) : 0;
    return (stem << 10U) | static_cast<std::uint32_t>(round_to_int(along * 1023));
}

inline std::uint32_t anchor_stem(Anchor anchor) {
    return anchor >> 10U;
}

inline float anchor_fraction(Anchor anchor) {
    return static_cast<float>(anchor & 1023U) / 1023;
}

// A unit quaternion as x, y, z, w in signed 16-bit fractions.
using PackedQuat = std::array<std::int16_t, 4>;

inline int packed_part(float x) {
    return static_cast<int>(x * 32760);
}

inline PackedQuat pack(const Quat& q) {
    const auto part = [](float x) { return static_cast<std::int16_t>(packed_part(x)); };
    return {part(q.x), part(q.y), part(q.z), part(q.w)};
}

inline Quat unpack(const PackedQuat& q) {
    return glm::normalize(Quat(q[3], q[0], q[1], q[2]));
}

// Where one copy of a prototype, such as a leaf, hangs. The shaders read this layout as it is.
struct Placement {
    Vec3 position;           // Where it leaves the stem.
    float size;              // The blade's length.
    PackedQuat orientation;  // The blade runs along z, and y is its upper side.
    Anchor anchor;
    std::uint32_t random_bits;  // Random bits: its colour, its flutter, and when it falls.
};
static_assert(sizeof(Placement) == 32);

}  // namespace tw
