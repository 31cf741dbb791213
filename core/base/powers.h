// Branch-free powers for hot loops: they inline, vectorise, and are good to about 1e-6.
#pragma once

#include <bit>
#include <cstdint>

#include "core/base/math.h"

namespace tw {

// For a normal number above 0.
inline float log2_of(float x) {
    constexpr std::int32_t kRootOfHalf = 0x3F3504F3;
    const auto bits = std::bit_cast<std::int32_t>(x);
    const std::int32_t exponent = (bits - kRootOfHalf) >> 23;
    const auto near_one = std::bit_cast<float>(bits - exponent * (1 << 23));
    // The series of 2 artanh(t), which is the logarithm of `near_one`.
    const float t = (near_one - 1) / (near_one + 1);
    const float s = t * t;
    return static_cast<float>(exponent) + 2 * std::numbers::log2e_v<float> * t *
                                              (1 + s * (1 / 3.F + s * (1 / 5.F + s * (1 / 7.F))));
}

// It goes no further than the normal numbers do.
inline float exp2_of(float x) {
    const float power = std::min(std::max(x, -125.F), 127.F);
    const int whole = round_to_int(power);
    const float t = (power - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
    return std::bit_cast<float>((whole + 127) * (1 << 23)) *
           (1 + t * (1 + t * (0.5F +
                              t * (1 / 6.F + t * (1 / 24.F + t * (1 / 120.F + t * (1 / 720.F)))))));
}

// For a base that is not negative.
inline float power_of(float base, float exponent) {
    return exp2_of(exponent * log2_of(std::max(base, 1e-30F)));
}

}  // namespace tw
