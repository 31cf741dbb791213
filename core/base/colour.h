// Colours as people pick them (8-bit sRGB) and as light adds up (linear).
#pragma once

#include <cstdint>

#include "core/base/math.h"

namespace tw {

struct Colour {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

Vec3 to_linear(Colour colour);

// Clamps to [0, 1].
Colour to_srgb(Vec3 linear);

}  // namespace tw
