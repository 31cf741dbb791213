#include "core/document/grammar/spelling.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace tw::lsystem {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::array<std::string_view, 4> kArrowHeads{"->", "→", "⟶", "⇒"};
// A long arrow that is copied from a PDF comes as a dash and a short one.
constexpr std::array<std::string_view, 3> kDashes{"-", "−", "–"};

struct Span {
    std::size_t begin;
    std::size_t end;
};

std::optional<Span> find_arrow(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto* const head = std::ranges::find_if(
            kArrowHeads, [&](std::string_view sign) { return text.substr(at).starts_with(sign); });
        if (head == kArrowHeads.end()) continue;
        Span arrow{at, at + head->size()};
        for (const std::string_view dash : kDashes) {
            const std::string_view before = text.substr(0, at);
            if (!before.ends_with(dash)) continue;
            // The dash may be the symbol that the rule replaces.
            const std::string_view rest = trimmed(before.substr(0, at - dash.size()));
            const bool is_typed = dash == "-" && *head == "->";
            const bool is_symbol =
                rest.empty() || (!is_typed && rest.find_last_of("<>:") == rest.size() - 1);
            if (!is_symbol) arrow.begin -= dash.size();
        }
        return arrow;
    }
    return std::nullopt;
}

// The slashes are rolls in "//[-A]", where a rule has wrapped, and a context in "// a < b -> c".
bool is_slash_comment(std::string_view line) {
    if (!line.starts_with("//")) return false;
    const std::size_t after = line.find_first_not_of('/');
    if (after != kNone && std::string_view("[(&^!$'").find(line[after]) != kNone) return false;
    const std::optional<Span> arrow = find_arrow(line);
    if (arrow) return line.find('<') > arrow->begin;
    return after == kNone || line[after] == ' ' || is_prose(line);
}

// "p1:" in the book, "Rule 1:" in Houdini and "rules :" on Wikipedia.
void skip_label(Cursor& cursor, std::span<const Constant> constants) {
    Cursor label = cursor;
    const std::optional<Cursor> after = label.split_at(':');
    const std::string name = lower_case(trimmed(label.rest()));
    const std::size_t letters =
        std::min(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), name.size());
    const std::string_view word = std::string_view(name).substr(0, letters);
    constexpr std::array<std::string_view, 6> kLabels{"p",     "r",          "rule",
                                                      "rules", "production", "productions"};
    if (!after || std::ranges::count(kLabels, word) == 0 ||
        name.find_first_not_of("0123456789₀₁₂₃₄₅₆₇₈₉_ ", letters) != kNone)
        return;
    // A lone letter is a symbol if a condition follows it, as one that starts so would.
    Cursor next = *after;
    const std::string_view first = next.take_name();
    const bool may_be_condition =
        first.size() != 1 || std::ranges::count(constants, first, &Constant::name) > 0;
    if (name.size() > 1 || !may_be_condition) cursor = *after;
}

// Takes "(0.33)" or ".33" from the cursor, and returns the number alone.
std::optional<Cursor> take_weight(Cursor& cursor, bool needs_parentheses) {
    Cursor after = cursor;
    const bool is_enclosed = after.take('(');
    const std::size_t start = after.offset();
    float number = 0;
    if ((needs_parentheses && !is_enclosed) || !after.take_number(number)) return std::nullopt;
    const Cursor weight = cursor.part(start, after.offset());
    if (is_enclosed ? !after.take(')') : weight.rest().find('.') == kNone) return std::nullopt;
    cursor = after;
    return weight;
}

// The book sets a probability over the arrow, and a copy has it on one side or the other.
RuleText rule_around(Cursor whole, Span arrow) {
    RuleText rule{whole, whole.part(whole.offset(), arrow.begin), whole.part(arrow.end, kNone)};
    Cursor after_symbol = rule.head;
    after_symbol.next();
    const Cursor symbol = rule.head.part(rule.head.offset(), after_symbol.offset());
    while (after_symbol.take('-')) {
    }
    rule.weight = take_weight(after_symbol, false);
    while (after_symbol.take('-')) {
    }
    if (rule.weight && after_symbol.at_end()) {
        rule.head = symbol;
    } else {
        rule.weight = take_weight(rule.body, true);
    }
    return rule;
}

// The offset of the comma or semicolon that ends the first of several rules.
std::optional<std::size_t> end_of_first_rule(const Cursor& rules, Span arrow) {
    const Cursor body = rules.part(rules.offset() + arrow.end, kNone);
    const std::optional<Span> next = find_arrow(body.rest());
    if (!next) return std::nullopt;
    std::optional<std::size_t> end;
    Cursor between = body.part(body.offset(), body.offset() + next->begin);
    for (int depth = 0; !between.at_end(); between.next()) {
        depth += (between.peek() == '(' ? 1 : 0) - (between.peek() == ')' ? 1 : 0);
        if (depth == 0 && (between.peek() == ',' || between.peek() == ';')) end = between.offset();
    }
    return end;
}

// Takes the next rule of a list. What cannot be told apart is left whole, to be refused.
Cursor take_rule(Cursor& list) {
    if (Cursor inside = list; inside.take('(')) {
        if (const std::optional<Cursor> after = inside.split_at(')');
            after && has_arrow(inside.rest())) {
            list = *after;
            list.take(',') || list.take(';');
            return inside;
        }
    }
    const std::optional<Span> arrow = find_arrow(list.rest());
    const std::size_t end =
        (arrow ? end_of_first_rule(list, *arrow) : std::nullopt).value_or(kNone - 1);
    const Cursor rule = list.part(list.offset(), end);
    list = list.part(end + 1, kNone);
    return rule;
}

// Web tools write colours as C0, so with brackets a digit after a letter is no sign of arithmetic.
bool has_number(Cursor body) {
    const bool has_branches = body.find_outside('[').has_value();
    bool follows_letter = false;
    for (int depth = 0; !body.at_end();) {
        const char sign = body.next();
        depth += (sign == '(' ? 1 : 0) - (sign == ')' ? 1 : 0);
        const bool is_digit = sign >= '0' && sign <= '9';
        if (is_digit && depth <= 0 && !(has_branches && follows_letter)) return true;
        if (!is_digit) follows_letter = sign >= 'A' && sign <= 'Z';
    }
    return false;
}

// A successor has no number outside parentheses, and does not start with one of those.
bool looks_like_arithmetic(Cursor body) {
    body.split_at(':');
    return body.at_end() || body.peek() == '(' || body.peek() == '>' || body.find_outside('=') ||
           has_number(body);
}

// "X: F[+X]". Only a capital will do, as "w:" starts an axiom and "p:" is a label.
std::optional<RuleText> rule_with_colon(const Cursor& statement) {
    Cursor head = statement;
    const std::optional<Cursor> body = head.split_at(':');
    const std::string_view symbol = trimmed(head.rest());
    if (!body || symbol.size() != 1 || symbol[0] < 'A' || symbol[0] > 'Z' || symbol[0] == 'W' ||
        looks_like_arithmetic(*body) || is_prose(body->rest()))
        return std::nullopt;
    return RuleText{statement, head, *body};
}

}  // namespace

Result<std::string> without_comments(std::string_view text) {
    std::string code(text);
    const auto blank = [&](std::size_t from, std::size_t to) {
        for (char& letter : std::span(code).subspan(from, to - from)) {
            if (letter != '\n' && letter != '\r') letter = ' ';
        }
    };
    for (std::size_t at = 0, end = 0; at < text.size();) {
        const bool starts_line = at >= end;
        if (starts_line) end = std::min(text.find_first_of("\r\n", at), text.size());
        const std::string_view line = text.substr(at, end - at);
        const std::string_view start = starts_line ? trimmed(line) : "";
        const bool is_directive = start.starts_with("#define ") || start.starts_with("#define\t") ||
                                  start.starts_with("#ignore");
        std::size_t mark = is_directive ? line.find('#') + 1 : 0;
        while (mark < line.size() && line[mark] != '#' && !line.substr(mark).starts_with("/*"))
            ++mark;
        if (is_slash_comment(start)) mark = 0;
        if (is_slash_comment(start) || mark == line.size() || line[mark] == '#') {
            blank(at + mark, end);
            at = end + 1;
            continue;
        }
        const std::size_t close = text.find("*/", at + mark + 2);
        if (close == kNone)
            return Cursor(text, 1).part(at + mark, kNone).fault("this /* comment is never closed");
        blank(at + mark, close + 2);
        at = close + 2;
    }
    return code;
}

bool is_prose(std::string_view text) {
    constexpr int kShortestWord = 3;
    int depth = 0;
    int letters = 0;
    for (const char sign : text) {
        depth += (sign == '(' ? 1 : 0) - (sign == ')' ? 1 : 0);
        letters = depth == 0 && sign >= 'a' && sign <= 'z' && sign != 'f' ? letters + 1 : 0;
        if (letters == kShortestWord) return true;
    }
    return false;
}

bool has_arrow(std::string_view line) {
    return find_arrow(line).has_value();
}

bool starts_with_arrow(std::string_view line) {
    line = trimmed(line);
    const std::optional<Span> arrow = find_arrow(line);
    return line.starts_with("-->") || (arrow && arrow->begin == 0);
}

bool is_unfinished(std::string_view rule) {
    const auto count = [&](char sign) { return std::ranges::count(rule, sign); };
    const std::optional<Span> arrow = find_arrow(rule);
    return (arrow && trimmed(rule.substr(arrow->end)).empty()) || count('[') > count(']') ||
           count('(') > count(')');
}

std::vector<RuleText> rules_with_arrows(Cursor statement, std::span<const Constant> constants) {
    const auto without_label = [&](Cursor rule) {
        // A colon after the arrow starts a weight.
        Cursor head = rule.part(rule.offset(),
                                rule.offset() + find_arrow(rule.rest()).value_or(Span{}).begin);
        skip_label(head, constants);
        return rule.part(head.offset(), kNone);
    };
    std::vector<RuleText> rules;
    for (statement = without_label(statement); !statement.at_end();) {
        const Cursor rule = without_label(take_rule(statement));
        const Span arrow =
            find_arrow(rule.rest()).value_or(Span{rule.rest().size(), rule.rest().size()});
        rules.push_back(
            rule_around(rule, {rule.offset() + arrow.begin, rule.offset() + arrow.end}));
    }
    return rules;
}

std::optional<RuleText> rule_with_equals(Cursor statement) {
    const std::size_t start = statement.offset();
    skip_label(statement, {});
    const bool is_labelled = statement.offset() != start;
    // Houdini also compares with a single sign, so the last one is the rule's.
    std::optional<Span> sign;
    for (std::optional<Cursor> rest = Cursor(statement).split_at('='); rest;
         rest = rest->split_at('='))
        sign = {rest->offset() - 1, rest->offset()};
    if (!sign) return rule_with_colon(statement);
    if (Cursor after = statement.part(sign->end, kNone); after.rest().starts_with('>')) ++sign->end;
    const RuleText rule{statement, statement.part(statement.offset(), sign->begin),
                        statement.part(sign->end, kNone)};
    Cursor symbol = rule.head;
    const bool has_context = symbol.find_outside('<') || symbol.find_outside('>');
    symbol.next();
    const bool is_one_symbol = symbol.at_end() || symbol.peek() == '(' || symbol.peek() == ':';
    if (has_context || (is_one_symbol && (is_labelled || !looks_like_arithmetic(rule.body))))
        return rule;
    return std::nullopt;
}

NamedValue split_name(std::string_view line) {
    const std::size_t separator = line.find_first_of(":=");
    if (separator == kNone) return {};
    Cursor name(line.substr(0, separator), 0);
    name.peek();
    std::string_view text = trimmed(name.rest());
    while (text.ends_with("\u00A0")) text = trimmed(text.substr(0, text.size() - 2));
    return {lower_case(text), separator + 1, line[separator]};
}

}  // namespace tw::lsystem
