// What one point of a bark's pattern is like, before it is coloured.
#pragma once

#include "core/base/image/noise.h"
#include "core/base/image/paint_lanes.h"
#include "core/document/looks.h"

namespace tw {

struct Patch {
    float height;
    float groove;      // How far the colour goes from the ridges' to the grooves'.
    float tone;        // Brightness about 1.
    float warmth = 0;  // Above 0 towards rust, and below it towards grey.
};

// Fills one row of a tile.
using Pattern = void (*)(const BarkLook& look, int y, std::span<Patch> row);

// `count` is the features across a tile, and `marks` runs from 0 to 1.
template <Patch (*At)(Vec2 uv, int count, float marks)>
void pattern_of(const BarkLook& look, int y, std::span<Patch> row) {
    fill_in_lanes(row, [y, side = static_cast<float>(row.size()), count = look.features,
                        marks = look.marks](int x) __attribute__((flatten)) {
        return At((Vec2(x, y) + 0.5F) / side, count, marks);
    });
}

inline Vec2 warped(Vec2 uv, Cells cells, Vec2 amount, unsigned seed) {
    return uv +
           amount * Vec2(fractal_noise(uv, cells, 4, seed), fractal_noise(uv, cells, 3, seed + 1));
}

}  // namespace tw
