// Arithmetic in a grammar: parsed once into postfix steps, then run for every symbol.
#pragma once

#include <span>
#include <vector>

#include "core/base/key.h"
#include "core/document/grammar/cursor.h"

namespace tw::lsystem {

struct Constant {
    std::string name;
    float value;
    int line;
    // Where its value is written in the rules, in bytes, if that is a plain number.
    std::size_t offset = 0;
    std::size_t length = 0;
    bool is_used = false;
};

struct Scope {
    std::span<const std::string_view> parameters;
    std::span<Constant> constants;
};

class Expression {
public:
    // Stops at whatever cannot continue it.
    static Result<Expression> parse(Cursor& cursor, const Scope& scope);
    // Refuses whatever cannot.
    static Result<Expression> parse_whole(Cursor cursor, const Scope& scope);

    // Each use of `random` draws from `draws` and moves it on.
    float value(std::span<const float> parameters, Key& draws) const;
    std::size_t cost() const { return steps_.size(); }

private:
    class Parser;

    struct Step {
        enum class Kind : std::uint8_t { number, parameter, random, unary, binary } kind;
        float number = 0;
        std::size_t parameter = 0;
        float (*apply)(float, float) = nullptr;
    };

    std::vector<Step> steps_;
};

}  // namespace tw::lsystem
