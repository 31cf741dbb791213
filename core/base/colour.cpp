#include "core/base/colour.h"

#include <array>

namespace tw {

// The transfer functions are those of IEC 61966-2-1, tabulated.
Vec3 to_linear(Colour colour) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float x = static_cast<float>(i) / 255;
            values[i] = x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
        }
        return values;
    }();
    return {table[colour.r], table[colour.g], table[colour.b]};
}

Colour to_srgb(Vec3 linear) {
    static constexpr std::size_t kSteps = 8191;
    static const auto table = [] {
        std::array<std::uint8_t, kSteps + 1> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float x = static_cast<float>(i) / kSteps;
            const float encoded =
                x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F;
            values[i] = static_cast<std::uint8_t>(std::lround(encoded * 255));
        }
        return values;
    }();
    const auto encode = [](float x) { return table[round_to_int(saturate(x) * kSteps)]; };
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

}  // namespace tw
