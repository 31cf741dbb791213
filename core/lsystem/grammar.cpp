#include "core/lsystem/grammar.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace tw::lsystem {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// The offset of the first `wanted` that is outside parentheses.
std::size_t find_outside(Cursor cursor, char wanted) {
    for (int depth = 0; !cursor.at_end(); cursor.next()) {
        if (depth <= 0 && cursor.peek() == wanted) return cursor.offset();
        depth += (cursor.peek() == '(' ? 1 : 0) - (cursor.peek() == ')' ? 1 : 0);
    }
    return kNowhere;
}

// Splits at `sign`, leaving what is before it in `cursor`.
std::optional<Cursor> split_at(Cursor& cursor, char sign) {
    const std::size_t place = find_outside(cursor, sign);
    if (place == kNowhere) return std::nullopt;
    Cursor after = cursor.part(place, kNowhere);
    after.next();
    cursor = cursor.part(cursor.offset(), place);
    return after;
}

Cursor unquoted(Cursor cursor) {
    cursor.peek();
    const std::string_view text = trimmed(cursor.rest());
    const bool quoted =
        text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return quoted ? cursor.part(cursor.offset() + 1, cursor.offset() + text.size() - 1) : cursor;
}

Result<char> take_symbol(Cursor& cursor) {
    const char symbol = cursor.peek();
    if (symbol == kArrow) return cursor.fault("a rule has only one arrow");
    const std::string_view rest = cursor.rest();
    const bool is_fraction = rest.size() > 2 && rest[0] == '0' && rest[1] == '.';
    if (symbol == '(' || is_fraction)
        return cursor.fault(
            "a number belongs in parentheses after a symbol, or last as a weight, as in A -> B : "
            "0.5");
    if (symbol == ')') return cursor.fault("this ')' has no '('");
    if (symbol <= ' ' || symbol > '~')
        return cursor.fault("a symbol must be one ASCII letter, digit or sign");
    return cursor.next();
}

Result<Expression> whole_expression(Cursor cursor, const Scope& scope) {
    Result<Expression> expression = Expression::parse(cursor, scope);
    if (!expression || cursor.at_end()) return expression;
    return cursor.fault(cursor.peek() == ','
                            ? "decimals take a point, not a comma"
                            : "an operator or the end of the expression should come here");
}

Result<> read_arguments(Cursor& cursor, const Scope& scope, Template& symbol) {
    do {
        Result<Expression> argument = Expression::parse(cursor, scope);
        if (!argument) return argument.error();
        symbol.arguments.push_back(std::move(*argument));
    } while (symbol.arguments.size() < kMostParameters && cursor.take(','));
    if (!cursor.take(')')) return cursor.fault("')' is missing here");
    return {};
}

Result<std::vector<Template>> read_word(Cursor cursor, const Scope& scope) {
    std::vector<Template> word;
    std::vector<Cursor> open;
    for (cursor = unquoted(cursor); !cursor.at_end();) {
        if (cursor.peek() == '[') open.push_back(cursor);
        if (cursor.peek() == ']' && open.empty()) return cursor.fault("this ']' has no '['");
        if (cursor.peek() == ']') open.pop_back();
        const Result<char> symbol = take_symbol(cursor);
        if (!symbol) return symbol.error();
        word.push_back({*symbol});
        if (!cursor.take('(')) continue;
        if (Result<> read = read_arguments(cursor, scope, word.back()); !read) return read.error();
    }
    if (!open.empty()) return open.back().fault("this '[' is never closed");
    return word;
}

Result<std::vector<Pattern>> read_patterns(Cursor cursor, std::vector<std::string_view>& names) {
    std::vector<Pattern> patterns;
    for (cursor = unquoted(cursor); !cursor.at_end();) {
        const Result<char> symbol = take_symbol(cursor);
        if (!symbol) return symbol.error();
        patterns.push_back({*symbol, 0});
        if (!cursor.take('(')) continue;
        do {
            Cursor start = cursor;
            const std::string_view name = cursor.take_name();
            if (name.empty())
                return cursor.fault(
                    "a parameter's name should come here. A weight goes last, as in A -> B : 0.5");
            if (std::ranges::count(names, name) > 0)
                return start.fault(fmt::format("this rule already has a parameter '{:.40}'", name));
            if (names.size() == kMostParameters)
                return start.fault(
                    fmt::format("a rule takes at most {} parameters", kMostParameters));
            names.push_back(name);
            ++patterns.back().parameters;
        } while (cursor.take(','));
        if (!cursor.take(')')) return cursor.fault("')' is missing here");
    }
    return patterns;
}

// The book writes "*" for any context, and for no condition.
bool is_wildcard(Cursor cursor) {
    return cursor.take('*') && cursor.at_end();
}

Result<> read_context(const std::optional<Cursor>& cursor, std::vector<std::string_view>& names,
                      std::vector<Pattern>& out) {
    if (!cursor || is_wildcard(*cursor)) return {};
    Result<std::vector<Pattern>> patterns = read_patterns(*cursor, names);
    if (!patterns) return patterns.error();
    if (patterns->empty()) return Cursor(*cursor).fault("a context should come here, or * for any");
    out = std::move(*patterns);
    return {};
}

Result<> read_head(Cursor head, std::vector<std::string_view>& names, Rule& rule) {
    std::optional<Cursor> left;
    if (const std::optional<Cursor> after = split_at(head, '<')) left = std::exchange(head, *after);
    const std::optional<Cursor> right = split_at(head, '>');
    if (Result<> read = read_context(left, names, rule.left); !read) return read;
    const Result<std::vector<Pattern>> own = read_patterns(head, names);
    if (!own) return own.error();
    if (own->size() != 1) return head.fault("a rule replaces exactly one symbol");
    rule.predecessor = own->front();
    if (rule.predecessor.symbol == '[' || rule.predecessor.symbol == ']')
        return head.fault("a bracket cannot be replaced");
    return read_context(right, names, rule.right);
}

// The book numbers its rules "p1:", "p2:" and so on.
void skip_label(Cursor& cursor) {
    Cursor after = cursor;
    const std::string_view name = after.take_name();
    if (name.size() > 1 && name[0] == 'p' && name.find_first_not_of("0123456789", 1) == kNowhere &&
        after.take(':'))
        cursor = after;
}

Result<Rule> read_rule(Cursor line, std::size_t arrow, std::span<Constant> constants) {
    Rule rule{.line = line.line_number()};
    Cursor head = line.part(0, arrow);
    Cursor body = line.part(arrow, kNowhere);
    body.take("-->") || body.take(kArrow);
    skip_label(head);
    const std::optional<Cursor> condition = split_at(head, ':');
    const std::optional<Cursor> weight = split_at(body, ':');
    std::vector<std::string_view> names;
    if (Result<> read = read_head(head, names, rule); !read) return read.error();

    const Scope scope{names, constants};
    for (const auto& [text, field] :
         {std::pair(condition, &rule.condition), {weight, &rule.weight}}) {
        if (!text || is_wildcard(*text)) continue;
        Result<Expression> expression = whole_expression(*text, scope);
        if (!expression) return expression.error();
        *field = std::move(*expression);
    }
    Result<std::vector<Template>> successor = read_word(body, scope);
    if (!successor) return successor.error();
    rule.successor = std::move(*successor);
    return rule;
}

// `line_offset` is the line's place in the whole text.
Result<> read_definition(Cursor cursor, std::size_t line_offset, Grammar& grammar) {
    if (cursor.take("#ignore") || cursor.take("ignore:")) {
        cursor.take(':');
        while (!cursor.at_end()) grammar.ignored += cursor.next();
        return {};
    }
    const bool declared = cursor.take("#define") || cursor.take("define ") ||
                          cursor.take("const ") || cursor.take("define:") || cursor.take("const:");
    Cursor start = cursor;
    const std::string_view name = cursor.take_name();
    const bool assigned = cursor.take('=') || cursor.take(':');
    if (name.empty() || (!declared && !assigned))
        return start.fault(
            "this is neither a rule, such as A -> F[+A]A, nor a constant, such as ratio = 0.8");
    if (name == "axiom" || name == "iterations")
        return start.fault(fmt::format("the {} has a field of its own", name));
    if (std::ranges::count(grammar.constants, name, &Constant::name) > 0)
        return start.fault(fmt::format("'{:.40}' is defined twice", name));

    const Result<Expression> expression = whole_expression(cursor, {{}, grammar.constants});
    if (!expression)
        return fail("{}{}", expression.error().message,
                    name.size() == 1 ? ". If this is a rule, it needs ->" : "");
    Key chance = 0;
    Constant constant{std::string(name), expression->value({}, chance), cursor.line_number()};
    if (chance != 0)
        return cursor.fault("a constant cannot be random; use random() in a rule or the axiom");
    if (!std::isfinite(constant.value)) return cursor.fault("this is not a finite number");
    cursor.peek();
    constant.offset = line_offset + cursor.offset();
    cursor.take('-');
    if (float number = 0; cursor.take_number(number) && Cursor(cursor).at_end())
        constant.length = line_offset + cursor.offset() - constant.offset;
    grammar.constants.push_back(constant);
    return {};
}

// Where the line's arrow starts, if it is a rule.
std::optional<std::size_t> find_arrow(std::string_view line) {
    const std::size_t place = std::min({line.find("->"), line.find("→"), line.find("⟶")});
    if (place == kNowhere) return std::nullopt;
    const bool is_long = place > 1 && line.substr(place - 1, 3) == "-->" &&
                         !trimmed(line.substr(0, place - 1)).empty();
    return is_long ? place - 1 : place;
}

bool hides(const Rule& earlier, const Rule& later) {
    return !earlier.has_context() && !later.has_context() && !earlier.condition &&
           !(earlier.weight && later.weight) &&
           earlier.predecessor.symbol == later.predecessor.symbol &&
           earlier.predecessor.parameters == later.predecessor.parameters;
}

}  // namespace

std::string_view without_comment(std::string_view line) {
    const std::string_view start = trimmed(line);
    const bool directive = start.starts_with("#define ") || start.starts_with("#define\t") ||
                           start.starts_with("#ignore");
    std::size_t comment = line.find('#', directive ? line.find('#') + 1 : 0);
    // The book ends lines with comments as C does. One that ends otherwise stays, to be refused.
    if (const std::size_t open = line.find("/*"); open < comment) {
        const std::size_t close = line.find("*/", open + 2);
        const std::string_view rest = close == kNowhere ? line : trimmed(line.substr(close + 2));
        comment = close != kNowhere && (rest.empty() || rest.starts_with('#')) ? open : comment;
    }
    line = line.substr(0, comment);
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

Result<Grammar> parse_rules(std::string_view text) {
    Grammar grammar;
    std::vector<std::pair<Cursor, std::size_t>> rules;
    int number = 0;
    for (const std::string_view whole : lines_of(text)) {
        const std::string_view line = without_comment(whole);
        Cursor cursor(line, ++number);
        if (cursor.at_end()) continue;
        if (Result<> plain = cursor.check_no_comment(); !plain) return plain.error();
        if (rules.size() + grammar.constants.size() == kMostGrammarLines)
            return cursor.fault(fmt::format("this is past the limit of {} rules and constants",
                                            with_commas(kMostGrammarLines)));
        if (const std::optional<std::size_t> arrow = find_arrow(line)) {
            rules.emplace_back(cursor, *arrow);
        } else if (Result<> read = read_definition(cursor, whole.data() - text.data(), grammar);
                   !read) {
            return read.error();
        }
    }
    for (auto& [cursor, arrow] : rules) {
        Result<Rule> rule = read_rule(cursor, arrow, grammar.constants);
        if (!rule) return rule.error();
        const auto rival = std::ranges::find_if(
            grammar.rules, [&](const Rule& earlier) { return hides(earlier, *rule); });
        if (rival != grammar.rules.end())
            return cursor.fault(
                fmt::format("line {} always applies first. To choose by chance, give both a "
                            "weight, as in A -> B : 0.5",
                            rival->line));
        grammar.rules.push_back(std::move(*rule));
    }
    return grammar;
}

Result<std::vector<Template>> parse_axiom(Cursor cursor, Grammar& grammar) {
    if (cursor.at_end()) return cursor.fault("the axiom is empty");
    if (Result<> plain = cursor.check_no_comment(); !plain) return plain.error();
    return read_word(cursor, {{}, grammar.constants});
}

std::string with_constant(std::string text, const Constant& constant, float value) {
    return text.replace(constant.offset, constant.length, fmt::format("{}", value));
}

}  // namespace tw::lsystem
