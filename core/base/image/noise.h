// Noise that tiles on the unit square. `cells` is how many features fit across and up. Textures are
// mostly this, so nothing here branches, and it runs in lanes.
#pragma once

#include <cstdint>

#include "core/base/math.h"

namespace tw {

using Cells = glm::ivec2;

namespace lattice {

// A coordinate as its lattice square, which wraps, and its place within that square.
struct Axis {
    Axis(float coordinate, int count) : cells(count) {
        const float shifted = coordinate + 8;  // Truncation rounds down only above zero.
        const float scaled =
            (shifted - static_cast<float>(static_cast<int>(shifted))) * static_cast<float>(cells);
        square = static_cast<int>(scaled);
        within = scaled - static_cast<float>(square);
    }

    std::uint32_t at(int step) const {
        const int index = square + step;
        return index < 0 ? cells - 1 : index >= cells ? 0 : index;
    }
    float eased() const { return within * within * within * (within * (within * 6 - 15) + 10); }

    int cells;
    int square;
    float within;
};

// MurmurHash3's finaliser. Unlike a Key's, its multiplications are of 32 bits, and vectorise.
inline std::uint32_t hash_of_square(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
    std::uint32_t bits = x * 0x9E3779B1U + y * 0x7FEB352DU + seed * 0x846CA68BU;
    bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16U);
}

// One of three fields of ten bits, in (-1, 1).
inline float signed_part(std::uint32_t bits, unsigned field) {
    return (static_cast<float>(static_cast<int>((bits >> (10 * field)) & 1023U)) - 511.5F) / 512;
}

inline float gradient_noise(const Axis& u, const Axis& v, unsigned seed) {
    const auto corner = [&](int dx, int dy) {
        const std::uint32_t bits = hash_of_square(u.at(dx), v.at(dy), seed);
        return signed_part(bits, 0) * (u.within - static_cast<float>(dx)) +
               signed_part(bits, 1) * (v.within - static_cast<float>(dy));
    };
    return 1.7F * mix(mix(corner(0, 0), corner(1, 0), u.eased()),
                      mix(corner(0, 1), corner(1, 1), u.eased()), v.eased());
}

}  // namespace lattice

// Gradient noise (Perlin 1985), within about ±1.
inline float noise(Vec2 uv, Cells cells, unsigned seed) {
    return lattice::gradient_noise({uv.x, cells.x}, {uv.y, cells.y}, seed);
}

// Octaves of it, each twice as fine and a little over half as strong.
[[gnu::always_inline]] inline float fractal_noise(Vec2 uv, Cells cells, int octaves,
                                                  unsigned seed) {
    float sum = 0;
    float strength = 0.75F;
#pragma GCC unroll 8
    for (int i = 0; i < octaves; ++i, strength *= 0.55F, cells *= 2)
        sum += strength * noise(uv, cells, seed * 16 + i);
    return sum;
}

// Cellular noise (Worley 1996). Distances are in cells.
struct Cell {
    Vec2 offset;   // From the nearest site.
    float edge;    // About twice the distance to the cell's border.
    float random;  // In (0, 1), and constant over the cell.
};

[[gnu::always_inline]] inline Cell cell_noise(Vec2 uv, Cells cells, unsigned seed) {
    using namespace lattice;
    const Axis u(uv.x, cells.x);
    const Axis v(uv.y, cells.y);
    Vec2 nearest(0);
    std::uint32_t its_bits = 0;
    float first = kHuge;
    float second = kHuge;
#pragma GCC unroll 9
    for (int square = 0; square < 9; ++square) {
        const int across = square % 3 - 1;
        const int along = square / 3 - 1;
        const std::uint32_t bits = hash_of_square(u.at(across), v.at(along), seed);
        const float x =
            u.within - (static_cast<float>(across) + 0.5F + 0.45F * signed_part(bits, 0));
        const float y =
            v.within - (static_cast<float>(along) + 0.5F + 0.45F * signed_part(bits, 1));
        const float distance = x * x + y * y;
        nearest = {distance < first ? x : nearest.x, distance < first ? y : nearest.y};
        its_bits = distance < first ? bits : its_bits;
        second = std::min(second, std::max(first, distance));
        first = std::min(first, distance);
    }
    return {nearest, std::sqrt(second) - std::sqrt(first), 0.5F + signed_part(its_bits, 2) / 2};
}

}  // namespace tw
