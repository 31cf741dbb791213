// A grammar in the notation of Prusinkiewicz and Lindenmayer, "The Algorithmic Beauty of Plants".
#pragma once

#include <optional>

#include "core/lsystem/expression.h"

namespace tw::lsystem {

inline constexpr std::size_t kMostParameters = 24;

// A symbol that a rule looks for.
struct Pattern {
    char symbol;
    std::size_t parameters;
};

// A symbol that a rule writes.
struct Template {
    char symbol;
    std::vector<Expression> arguments;
};

// Its expressions number the parameters from the left context through to the right one.
struct Rule {
    std::vector<Pattern> left;
    Pattern predecessor{};
    std::vector<Pattern> right;
    std::optional<Expression> condition;
    std::vector<Template> successor;
    std::optional<Expression> weight;
    int line = 0;

    bool has_context() const { return !left.empty() || !right.empty(); }
};

struct Grammar {
    std::vector<Constant> constants;
    std::vector<Rule> rules;
    std::string ignored;
};

// Rules, constants and comments, one a line. A fault gives its line and column.
Result<Grammar> parse_rules(std::string_view text);

// `cursor` holds the axiom alone.
Result<std::vector<Template>> parse_axiom(Cursor cursor, Grammar& grammar);

// The line up to any comment. "#define" and "#ignore" are not comments.
std::string_view without_comment(std::string_view line);

// The text with one constant's number replaced.
std::string with_constant(std::string text, const Constant& constant, float value);

}  // namespace tw::lsystem
