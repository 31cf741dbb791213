#include "core/files/grammars/lsys_lines.h"

#include <charconv>

#include "core/base/text.h"
#include "core/files/grammars/lsys_settings.h"

namespace tw {
namespace {

using lsystem::has_arrow;
using lsystem::NamedValue;
using lsystem::split_name;

// Such as "rules" or "rule 2".
bool is_rule_label(std::string_view name) {
    return name.starts_with("rule") &&
           name.find_first_not_of("s0123456789 ", 4) == std::string::npos;
}

bool is_known_name(std::string_view name) {
    return is_rule_label(name) || is_lsys_decoration(name) || any_lsys_setting(name) != nullptr;
}

bool is_plain_number(std::string_view text) {
    lsystem::Cursor cursor(text, 0);
    cursor.take('-');
    float number = 0;
    if (!cursor.take_number(number)) return false;
    cursor.take("°");
    return cursor.at_end();
}

// The name that the text starts with, if a colon or one equals sign follows it.
NamedValue leading_name(std::string_view text) {
    const NamedValue named = split_name(text);
    const bool compares = text.substr(std::min(named.value_offset, text.size())).starts_with('=');
    return could_name_setting(named.name) && !compares ? named : NamedValue();
}

// Whether one statement ends and another begins at a comma, a semicolon or a space. All three may
// also be symbols, or part of a value.
bool parts_statements(std::string_view first, char between, std::string_view rest) {
    const NamedValue next = leading_name(rest);
    const bool is_punctuated = between == ',' || between == ';';
    if (next.name.empty() && !is_punctuated) return false;
    const bool is_next_known =
        (next.name.size() > 1 || (next.name == "n" && next.separator == '=')) &&
        is_known_name(next.name);
    if (has_arrow(first)) return is_punctuated && is_next_known;

    const NamedValue own = split_name(first);
    const std::string_view value = trimmed(first.substr(own.value_offset));
    if (own.name.empty() || value.empty()) return false;
    const Param* param = any_lsys_setting(own.name);
    const bool is_free_text = param != nullptr && param->key != "lsystem.axiom" &&
                              (param->type == Type::text || param->type == Type::file);
    if (is_free_text) return false;
    const bool is_setting = param != nullptr || is_plain_number(value);
    if (!is_punctuated) return is_plain_number(value) || (is_setting && is_next_known);
    if (next.name.empty()) return is_setting && has_arrow(rest.substr(0, rest.find_first_of(";,")));
    // After a rule, "B:0.5" is its end and its weight.
    return is_setting || is_next_known || next.separator == '=' ||
           (own.separator == ':' && own.name.size() == 1) || !lsystem::rule_with_equals({first, 0});
}

void split_line(const LsysLine& line, std::vector<LsysLine>& out) {
    const std::string_view code = line.code;
    const auto add = [&](std::size_t begin, std::size_t end, bool is_shared) {
        out.push_back({line.text.substr(begin, end - begin), line.code.substr(begin, end - begin),
                       line.number, begin, is_shared});
    };
    std::size_t begin = 0;
    int depth = 0;
    for (std::size_t at = 0; at < code.size() && code.size() <= kLongestRewritten; ++at) {
        depth += std::string_view("([{").find(code[at]) != std::string_view::npos ? 1 : 0;
        depth -= std::string_view(")]}").find(code[at]) != std::string_view::npos ? 1 : 0;
        if (depth != 0 || std::string_view(",; \t").find(code[at]) == std::string_view::npos ||
            !parts_statements(code.substr(begin, at - begin), code[at], code.substr(at + 1)))
            continue;
        add(begin, at, true);
        begin = line.text.find_first_not_of(" \t", at + 1);
        at = begin - 1;
    }
    add(begin, code.size(), begin > 0);
    // A list may end as its items do.
    if (const std::size_t last = out.back().code.find_last_of(",;");
        begin > 0 && last != std::string::npos && trimmed(out.back().code.substr(last)).size() == 1)
        out.back().replace(last, 1, " ");
}

// "Axiom -> A", "Angle 25" and "Rule 1 A=FA".
void add_missing_colon(LsysLine& line) {
    const std::string code = lower_case(line.code);
    for (const std::string_view arrow : {"-->", "->", "→"}) {
        const std::size_t at = code.find(arrow);
        const std::string_view head = trimmed(std::string_view(line.code).substr(0, at));
        if (at == std::string::npos || (head != "Axiom" && head != "ω")) continue;
        line.replace(at, arrow.size(), ":");
        return;
    }
    const std::size_t digit = code.find_first_of("0123456789");
    if (digit == std::string::npos || digit == 0) return;
    const std::string_view name = trimmed(std::string_view(code).substr(0, digit));
    if (name == "rule") {
        const std::size_t end = code.find_first_not_of("0123456789", digit);
        const std::size_t next = code.find_first_not_of(" \t", end);
        if (next != std::string::npos && next > end && code[next] != ':' && code[next] != '=')
            line.replace(end, 1, ":");
        return;
    }
    const bool is_constant = name.starts_with("define ") || name.starts_with("const ");
    if (!is_constant && could_name_setting(name) && lsystem::is_prose(name) &&
        trimmed(code.substr(digit - 1, 1)).empty() && is_plain_number(code.substr(digit)))
        line.replace(digit - 1, 1, ":");
}

}  // namespace

Result<std::vector<LsysLine>> lsys_lines(std::string_view text) {
    const Result<std::string> whole = lsystem::without_comments(text);
    if (!whole) return whole.error();
    const std::vector<std::string_view> code = lines_of(*whole);
    std::vector<LsysLine> lines;
    for (const std::string_view line : lines_of(text))
        lines.push_back({std::string(line), std::string(code[lines.size()]), lines.size() + 1});
    return lines;
}

std::vector<LsysLine> one_statement_a_line(std::vector<LsysLine> lines) {
    std::vector<LsysLine> split;
    for (LsysLine& line : lines) {
        add_missing_colon(line);
        split_line(line, split);
    }
    return split;
}

std::optional<std::size_t> start_of_symbols(std::string_view code) {
    if (trimmed(code).starts_with('#')) return std::nullopt;
    const std::vector<lsystem::RuleText> rules = has_arrow(code)
                                                     ? lsystem::rules_with_arrows({code, 0}, {})
                                                     : std::vector<lsystem::RuleText>();
    if (!rules.empty()) return rules[0].body.offset();
    const NamedValue named = split_name(code);
    if (named.name.empty()) return 0;
    if (const Param* param = any_lsys_setting(named.name))
        return param->key == "lsystem.axiom" ? std::optional(named.value_offset) : std::nullopt;
    const std::optional<lsystem::RuleText> rule = lsystem::rule_with_equals({code, 0});
    return rule ? std::optional(rule->body.offset()) : std::nullopt;
}

std::string with_places_in_file(std::string_view message, std::span<const LsysLine> lines) {
    std::string mended;
    // Copies the message as far as the end of `word`, and takes the number that follows that.
    const auto take_number = [&](std::string_view word) {
        const std::size_t end = message.find(word) + word.size();
        mended += message.substr(0, end);
        message.remove_prefix(end);
        std::size_t number = 0;
        message.remove_prefix(
            std::from_chars(message.data(), message.data() + message.size(), number).ptr -
            message.data());
        return number;
    };
    while (message.find("line ") != std::string_view::npos) {
        const std::size_t number = take_number("line ");
        if (number == 0) continue;
        const LsysLine& line = lines[std::min(number, lines.size()) - 1];
        mended += std::to_string(line.number);
        if (!message.starts_with(", column ")) continue;
        const std::size_t column = take_number(", column ");
        mended += std::to_string(line.column + column);
    }
    return mended.append(message);
}

}  // namespace tw
