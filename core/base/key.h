// Randomness by identity: a draw depends on who asks and why, never on the order of asking.
#pragma once

#include <cstdint>

namespace tw {

using Key = std::uint64_t;

// `purpose` is an enumerator or small number. Changing one changes every saved tree.
template <class Purpose>
constexpr Key derive(Key parent, Purpose purpose, std::uint32_t index = 0) {
    // SplitMix64 (Steele, Lea and Flood 2014), stepped by the purpose and index.
    Key x = parent + (((static_cast<Key>(purpose) << 32U) | index) + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31U);
}

// One of a key's four independent 16-bit fields, in (0, 1).
constexpr float unit_field(Key key, unsigned field) {
    return (static_cast<float>(
                static_cast<int>(static_cast<std::uint32_t>(key >> (16 * field)) & 0xFFFFU)) +
            0.5F) /
           65536;
}

// Likewise, in (-1, 1).
constexpr float signed_field(Key key, unsigned field) {
    return 2 * unit_field(key, field) - 1;
}

template <class Purpose>
constexpr float uniform(Key key, Purpose purpose, std::uint32_t index = 0) {
    return unit_field(derive(key, purpose, index), 0);
}

template <class Purpose>
constexpr float signed_uniform(Key key, Purpose purpose, std::uint32_t index = 0) {
    return signed_field(derive(key, purpose, index), 0);
}

}  // namespace tw
