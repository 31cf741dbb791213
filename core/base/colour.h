// Colours as people pick them (8-bit sRGB) and as light adds up (linear).
#pragma once

#include <array>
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

struct SrgbTables {
    static constexpr std::size_t kSteps = 8191;
    std::array<float, 256> linear{};
    std::array<std::uint8_t, kSteps + 1> encoded{};

    SrgbTables();
    static const SrgbTables& get() {
        static const SrgbTables tables;
        return tables;
    }
};

// These are inline because they run for every texel.
inline Vec3 to_linear(Colour colour) {
    const auto& table = SrgbTables::get().linear;
    return {table[colour.r], table[colour.g], table[colour.b]};
}

// Clamps to [0, 1].
inline Colour to_srgb(Vec3 linear) {
    const auto& table = SrgbTables::get().encoded;
    const auto encode = [&](float x) {
        return table[round_to_int(saturate(x) * SrgbTables::kSteps)];
    };
    return {encode(linear.x), encode(linear.y), encode(linear.z)};
}

}  // namespace tw
