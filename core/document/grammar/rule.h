// One rule of a grammar, and reading it from its text.
#pragma once

#include <optional>

#include "core/document/grammar/expression.h"
#include "core/document/grammar/spelling.h"
#include "core/document/grammar/symbols.h"

namespace tw::lsystem {

inline constexpr std::size_t kMostParameters = 24;

// A symbol that a rule looks for.
struct Pattern {
    char symbol;
    std::size_t parameters;

    bool operator==(const Pattern&) const = default;
};

// A symbol that a rule writes.
struct Template {
    char symbol;
    std::vector<Expression> arguments;
};

// When a rule is applied, as in cpfg: in each step, after each step, or once before drawing.
enum class Phase { production, decomposition, homomorphism };

// Its expressions number the parameters from the left context through to the right one.
struct Rule {
    std::vector<Pattern> left;
    Pattern predecessor{};
    std::vector<Pattern> right;
    std::optional<Expression> condition;
    std::vector<Template> successor;
    std::optional<Expression> weight;
    Phase phase = Phase::production;
    int line = 0;
    std::string text;     // For messages.
    std::string comment;  // The rest of its last line.

    bool has_context() const { return !left.empty() || !right.empty(); }
};

// The text of the symbol that the rule replaces, without its parameters.
std::string_view predecessor_of(const RuleText& text);

Result<Rule> read_rule(const RuleText& text, const SymbolNames& names,
                       std::span<Constant> constants);
Result<std::vector<Template>> read_word(Cursor cursor, const SymbolNames& names,
                                        const Scope& scope);

}  // namespace tw::lsystem
