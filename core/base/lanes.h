// For the few hottest loops: four floats in a register, and wider registers where there are any.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/math.h"

// Inlines all that a function calls, and compiles it once more for each wider instruction set, of
// which the processor's best is picked at start-up. None fuses a multiply with an add, so all give
// the same bits. The sanitizers cannot run that early.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define TW_HOT [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#define TW_HOT_AND_WIDE [[gnu::flatten, gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define TW_HOT [[gnu::flatten]]
#define TW_HOT_AND_WIDE [[gnu::flatten]]
#endif

namespace tw {

using Lanes [[gnu::vector_size(16)]] = float;

inline Lanes to_lanes(Vec3 v, float last = 0) {
    return Lanes{v.x, v.y, v.z, last};
}

// Each lane is from -127 to 127, and is rounded.
inline std::array<std::int8_t, 8> to_bytes(Lanes first, Lanes second) {
    static_assert(std::endian::native == std::endian::little);
    using Bytes [[gnu::vector_size(16)]] = std::int8_t;
    constexpr float kWhole = 12582912;  // Added to it, a small number is left in the lowest byte.
    return std::bit_cast<std::array<std::int8_t, 8>>(__builtin_shufflevector(
        std::bit_cast<Bytes>(first + kWhole), std::bit_cast<Bytes>(second + kWhole), 0, 4, 8, 12,
        16, 20, 24, 28));
}

}  // namespace tw
