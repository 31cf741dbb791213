// What one point of a bark's pattern is like, before it is coloured.
#pragma once

#include "core/texture/noise.h"

namespace tw {

struct Patch {
    float height;
    float groove;      // How far the colour goes from the ridges' to the grooves'.
    float tone;        // Brightness about 1.
    float warmth = 0;  // Above 0 towards rust, and below it towards grey.
};

inline Vec2 warped(Vec2 uv, Cells cells, Vec2 amount, unsigned seed) {
    return uv +
           amount * Vec2(fractal_noise(uv, cells, 4, seed), fractal_noise(uv, cells, 3, seed + 1));
}

}  // namespace tw
