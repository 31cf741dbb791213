// A grammar in the notation of Prusinkiewicz and Lindenmayer, "The Algorithmic Beauty of Plants".
#pragma once

#include <array>

#include "core/document/grammar/rule.h"

namespace tw::lsystem {

struct Grammar {
    std::vector<Constant> constants;
    std::vector<Rule> rules;
    SymbolNames names;
    std::string ignored;
    std::array<int, 3> most_rounds{1, 1, 1};  // By Phase: cpfg's "maximum depth".
};

// A line that is neither a rule nor a constant, and why it is not.
struct StrayLine {
    int number;
    Error fault;
};

// Rules, constants and comments. A fault gives its line and column. With `strays`, a line that is
// none of those is listed there instead of being refused.
Result<Grammar> parse_rules(std::string_view text, std::vector<StrayLine>* strays = nullptr);

// `cursor` holds the axiom alone, with no comment.
Result<std::vector<Template>> parse_axiom(Cursor cursor, Grammar& grammar);

// The text with one constant's number replaced.
std::string with_constant(std::string text, const Constant& constant, float value);

}  // namespace tw::lsystem
