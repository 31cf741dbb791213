// What each attribute is, and who may read and write it. Most are aliases in the parameter table,
// which gives their ranges and defaults.
#pragma once

#include <span>
#include <string_view>

namespace tw::lib {

namespace access {
inline constexpr unsigned kFloat = 1U << 0U;
inline constexpr unsigned kInt = 1U << 1U;
inline constexpr unsigned kFloats = 1U << 2U;
inline constexpr unsigned kInts = 1U << 3U;
inline constexpr unsigned kString = 1U << 4U;
inline constexpr unsigned kNumber = kFloat | kInt;
}  // namespace access

enum class Domain { global, tree, both };
enum class Effect { read_only, on_rebuild, at_once };

struct Attribute {
    int id;
    std::string_view name;
    Domain domain;
    Effect effect;
    unsigned types = access::kNumber;
};

std::span<const Attribute> all_attributes();

}  // namespace tw::lib
