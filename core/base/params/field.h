// Typed ways from a struct to one of its members, and from a table's root to that struct.
#pragma once

#include <fmt/core.h>

#include "core/base/key.h"
#include "core/base/params/param.h"

namespace tw {

// A member of any parameter type, read and written as a Value.
template <class Owner>
class Field {
public:
    Field() = default;

    template <class T>
    Field(T Owner::* member)
        : type(type_of<T>()),
          get([member](const Owner& owner) { return to_value(owner.*member); }),
          set([member](Owner& owner, const Value& value) {
              owner.*member = from_value<T>(value);
          }) {}
    // For a member of a member.
    template <class Part, class T>
    Field(Part Owner::* part, T Part::* member)
        : type(type_of<T>()),
          get([=](const Owner& owner) { return to_value(owner.*part.*member); }),
          set([=](Owner& owner, const Value& value) {
              owner.*part.*member = from_value<T>(value);
          }) {}

    Type type = Type::number;
    std::function<Value(const Owner&)> get;
    std::function<void(Owner&, const Value&)> set;

private:
    using Override = std::optional<float>;

    template <class T>
    static constexpr Type type_of() {
        if (std::is_enum_v<T>) return Type::choice;
        if (std::is_same_v<T, bool>) return Type::flag;
        if (std::is_same_v<T, int>) return Type::integer;
        if (std::is_same_v<T, float> || std::is_same_v<T, Override>) return Type::number;
        if (std::is_same_v<T, Vec3>) return Type::vector;
        if (std::is_same_v<T, std::vector<int>>) return Type::list;
        if (std::is_same_v<T, Curve>) return Type::curve;
        if (std::is_same_v<T, Polyline>) return Type::line;
        if (std::is_same_v<T, Key>) return Type::identity;
        return std::is_same_v<T, Colour> ? Type::colour : Type::text;
    }

    template <class T>
    static Value to_value(const T& own) {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<int>(own);
        } else if constexpr (std::is_same_v<T, Override>) {
            return own ? Value(*own) : Inherit{};
        } else if constexpr (std::is_same_v<T, Key>) {
            return fmt::format("{:016x}", own);  // As text, because many JSON tools round 64 bits.
        } else {
            return own;
        }
    }

    template <class T>
    static T from_value(const Value& value) {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(std::get<int>(value));
        } else if constexpr (std::is_same_v<T, Override>) {
            const float* number = std::get_if<float>(&value);
            return number != nullptr ? Override(*number) : std::nullopt;
        } else if constexpr (std::is_same_v<T, Key>) {
            return std::stoull(std::get<std::string>(value), nullptr, 16);
        } else {
            return std::get<T>(value);
        }
    }
};

// Made from a lambda such as `[](auto& root, int index) -> auto& { return root.lamps[index]; }`.
template <class Root, class Owner>
struct Accessor {
    template <class Find>
    Accessor(Find /*find*/)
        : to_read([](const Root& root, int index) -> const Owner& { return Find{}(root, index); }),
          to_write([](Root& root, int index) -> Owner& { return Find{}(root, index); }) {}

    const Owner& (*to_read)(const Root&, int index);
    Owner& (*to_write)(Root&, int index);
};

inline constexpr auto kItself = [](auto& root, int /*index*/) -> auto& { return root; };

template <auto Member>
struct MemberOf {
    auto& operator()(auto& root, int /*index*/) const { return root.*Member; }
};

}  // namespace tw
