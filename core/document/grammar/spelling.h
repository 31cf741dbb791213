// How people lay a grammar out: comments, arrows, labels, and several rules on a line. Whatever
// format 1 accepted keeps its meaning; each further spelling is one that it refused.
#pragma once

#include <string>
#include <vector>

#include "core/document/grammar/expression.h"

namespace tw::lsystem {

// The same text, with spaces in place of its comments. "#define" and "#ignore" are not comments.
Result<std::string> without_comments(std::string_view text);

struct RuleText {
    Cursor whole;
    Cursor head;  // Without its label.
    Cursor body;
    std::optional<Cursor> weight;  // If it is written at the arrow.
};

// Whether it holds a lower-case word, outside parentheses.
bool is_prose(std::string_view text);
bool has_arrow(std::string_view line);
bool starts_with_arrow(std::string_view line);
// Whether the rule cannot end here: it stops at its arrow, or inside a bracket.
bool is_unfinished(std::string_view rule);

// The rules of a statement that has an arrow: "A -> B", or a list such as "(A -> B), (B -> A)".
std::vector<RuleText> rules_with_arrows(Cursor statement, std::span<const Constant> constants);

// Houdini's "A=F[+A]", or "A: F[+A]". None if the statement is more likely a constant with a fault.
std::optional<RuleText> rule_with_equals(Cursor statement);

// "Derivation length: 3" gives "derivation length" and "3". The name is empty if there is none.
struct NamedValue {
    std::string name;
    std::size_t value_offset = 0;
    char separator = 0;
};

NamedValue split_name(std::string_view line);

}  // namespace tw::lsystem
