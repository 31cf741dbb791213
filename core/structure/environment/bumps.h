// Value noise within ±1, with one bump to a unit. It repeats, so that its values can be kept.
#pragma once

#include <array>

#include "core/base/key.h"
#include "core/base/math.h"

namespace tw {

class Bumps {
public:
    Bumps() {
        const auto byte_at = [](int x, int y, int z) {
            const auto wrapped = [](int along) {
                return static_cast<std::uint32_t>((along + kPeriod / 2) % kPeriod - kPeriod / 2);
            };
            return static_cast<std::uint32_t>(
                256 * unit_field(derive(wrapped(x), wrapped(y), wrapped(z)), 0));
        };
        for (int cell = 0; cell < std::ssize(squares_); ++cell) {
            for (int corner = 0; corner < 4; ++corner)
                squares_[cell] |=
                    byte_at(cell % kPeriod + corner % 2, cell / kPeriod % kPeriod + corner / 2,
                            cell / kPeriod / kPeriod)
                    << (8 * corner);
        }
    }

    // It may be used in lanes.
    [[gnu::always_inline]] float at(Vec3 point) const {
        const auto near = [](float along) { return std::min(std::max(along, -1e6F), 1e6F); };
        const int x = floor_to_int(near(point.x));
        const int y = floor_to_int(near(point.y));
        const int z = floor_to_int(near(point.z));
        const float across = smoothstep(0, 1, point.x - static_cast<float>(x));
        const float up = smoothstep(0, 1, point.y - static_cast<float>(y));
        const auto in_layer = [&](int layer) {
            const std::uint32_t square = squares_[index_of(x, y, layer)];
            const auto corner = [&](unsigned place) {
                return static_cast<float>(static_cast<int>(square >> (8 * place) & 255U));
            };
            return mix(mix(corner(0), corner(1), across), mix(corner(2), corner(3), across), up);
        };
        return mix(in_layer(z), in_layer(z + 1),
                   smoothstep(0, 1, point.z - static_cast<float>(z))) *
                   (2.F / 255) -
               1;
    }

private:
    static constexpr int kPeriod = 32;

    static int index_of(int x, int y, int z) {
        constexpr int kMask = kPeriod - 1;
        return ((z & kMask) * kPeriod + (y & kMask)) * kPeriod + (x & kMask);
    }

    // A byte for each corner of one face of a cell, so that two reads find all eight.
    std::array<std::uint32_t, std::size_t{kPeriod} * kPeriod * kPeriod> squares_{};
};

inline const Bumps& shared_bumps() {
    static const Bumps kBumps;
    return kBumps;
}

}  // namespace tw
