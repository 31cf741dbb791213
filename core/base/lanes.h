// For the hottest loops: sixteen items side by side, so that plain code on one item becomes vector
// instructions on all. Such code must choose with `?:` between values, and never branch or call.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <concepts>
#include <cstring>
#include <utility>

#include "core/base/instruction_set.h"

namespace tw {

inline constexpr std::size_t kLanes = 16;

// Asks for memory that is soon to be written. The processor cannot foresee sixteen streams.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 1);
#endif
}

// Unlike && and ||, these never branch. That is quicker where the answer cannot be foreseen.
constexpr bool all_of(std::same_as<bool> auto... tests) {
    return (static_cast<unsigned>(tests) & ...) != 0;
}

constexpr bool any_of(std::same_as<bool> auto... tests) {
    return (static_cast<unsigned>(tests) | ...) != 0;
}

// No lane's work may read what another's writes. GCC may leave a large piece of that work as a
// call, unless it is marked always_inline. tests/lanes.sh lists those.
template <std::size_t Count = kLanes, class Work>
[[gnu::always_inline, gnu::flatten]] inline void for_each_lane(Work work) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety) unroll(disable)
#else
#pragma GCC ivdep
#pragma GCC unroll 1
#endif
    for (std::size_t lane = 0; lane < Count; ++lane) work(lane);
}

// Items stored field by field, and unset at first. Every field is a 32-bit number. It asks for no
// alignment, which compilers do not always give and vector instructions would then assume.
template <class T, std::size_t Count = kLanes>
class Lanes {
public:
    static constexpr std::size_t kFieldBytes = sizeof(float);
    static constexpr std::size_t kFields = sizeof(T) / kFieldBytes;

    // An item's bytes, to be copied to or from its own type.
    using Row = std::array<float, kFields>;
    using Rows = std::array<Row, Count>;

    // Field by field, because GCC would pass a whole copy through memory.
    T operator[](std::size_t lane) const {
        T item;
        auto* bytes = reinterpret_cast<std::byte*>(&item);
        [&]<std::size_t... Field>(std::index_sequence<Field...>) __attribute__((always_inline)) {
            (copy_field(bytes + Field * sizeof(float), &fields_[Field][lane]), ...);
        }(Fields());
        return item;
    }

    void set(std::size_t lane, const T& item) {
        const auto* bytes = reinterpret_cast<const std::byte*>(&item);
        [&]<std::size_t... Field>(std::index_sequence<Field...>) __attribute__((always_inline)) {
            ((fields_[Field][lane] = field_at(bytes + Field * sizeof(float))), ...);
        }(Fields());
    }

    // These turn all the items at once, which is far quicker for 4, 8 or 16 fields.
    void load(const Rows& rows) {
        for_each_lane<Count>([&](std::size_t lane) {
            [&]<std::size_t... Field>(std::index_sequence<Field...>)
                __attribute__((always_inline)) {
                    ((fields_[Field][lane] = rows[lane][Field]), ...);
                }(Fields());
        });
    }

    void store(Rows& rows) const {
        for_each_lane<Count>([&](std::size_t lane) {
            [&]<std::size_t... Field>(std::index_sequence<Field...>)
                __attribute__((always_inline)) {
                    ((rows[lane][Field] = fields_[Field][lane]), ...);
                }(Fields());
        });
    }

private:
    static void copy_field(std::byte* to, const float* from) {
        const float field = *from;
        std::memcpy(to, &field, sizeof(field));
    }
    static float field_at(const std::byte* from) {
        float field;
        std::memcpy(&field, from, sizeof(field));
        return field;
    }

    using Fields = std::make_index_sequence<kFields>;
    std::array<std::array<float, Count>, kFields> fields_;
};

}  // namespace tw
