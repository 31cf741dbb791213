#include "core/files/grammars/lsys_dialects.h"

#include <functional>

#include "core/base/text.h"
#include "core/document/grammar/spelling.h"
#include "core/files/grammars/lsys_fractint.h"

namespace tw {
namespace {

using lsystem::is_prose;
using lsystem::split_name;

constexpr std::size_t kNowhere = std::string_view::npos;

bool has_setting(std::span<const LsysLine> lines, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(lines, [&](const LsysLine& line) {
        return std::ranges::count(names, split_name(line.code).name) > 0;
    });
}

std::ptrdiff_t open_brackets(std::string_view text) {
    return std::ranges::count(text, '[') - std::ranges::count(text, ']');
}

// The symbols that a # has made a comment of, where cpfg would have read a width.
struct HiddenSymbols {
    std::size_t begin;
    std::size_t end;
    bool are_needed;  // The line makes no sense without them.
};

std::optional<HiddenSymbols> hidden_symbols(const LsysLine& line) {
    const std::string_view text = line.text;
    const std::size_t begin = text.find('#');
    if (begin == kNowhere || line.code[begin] == '#' || text.size() > kLongestRewritten)
        return std::nullopt;
    std::size_t end = std::min(text.find("/*", begin), text.size());
    if (const std::size_t remark = text.substr(0, end).rfind(" #");
        remark != kNowhere && remark > begin && is_prose(text.substr(remark, end - remark)))
        end = remark;
    const std::string_view before = std::string_view(line.code).substr(0, begin);
    const std::string_view rest = trimmed(text.substr(begin, end - begin));
    const std::optional<std::size_t> start = start_of_symbols(before);
    if (!start || is_prose(rest)) return std::nullopt;

    const bool is_wrapped = trimmed(before).empty();
    const bool is_first = trimmed(before.substr(*start)).empty();
    if (open_brackets(before) > 0 && open_brackets(rest) < 0) return {{begin, end, true}};
    if (rest.starts_with("#(")) {
        const bool is_remark = before.ends_with(' ') && rest.find(')') == rest.size() - 1;
        if (is_remark && !is_first) return std::nullopt;
        return {{begin, end, is_first && !is_wrapped}};
    }
    if (is_wrapped || rest.starts_with("# ")) return std::nullopt;
    if (before.ends_with(' ') && !is_first) return std::nullopt;
    return {{begin, end, false}};
}

// cpfg's #(w) is our !(w). The lines' code must be made again afterwards.
bool rewrite_widths(std::vector<LsysLine>& lines, Warnings& warnings) {
    const auto needs_them = [](const LsysLine& line) {
        const std::optional<HiddenSymbols> hidden = hidden_symbols(line);
        return hidden && hidden->are_needed;
    };
    if (!has_setting(lines, {"lsystem", "derivation length"}) &&
        std::ranges::none_of(lines, needs_them))
        return false;
    for (LsysLine& line : lines) {
        const HiddenSymbols hidden = hidden_symbols(line).value_or(HiddenSymbols{});
        for (std::size_t at = hidden.begin; at < hidden.end; ++at) {
            if (line.text[at] != '#') continue;
            line.text[at] = line.text[at + 1] == '(' ? '!' : ' ';
            if (line.text[at] == ' ')
                add_new(warnings, {"a # with no number widens the line in cpfg, and is left out "
                                   "here. For a width, write !(w)"});
        }
    }
    return true;
}

// Such as rules = {"X": "F[+X]", "F": "FF"}. What only the language needs is blanked.
void rewrite_literals(std::vector<LsysLine>& lines) {
    const auto opens_rules = [](const LsysLine& line) {
        std::string code = lower_case(line.code);
        std::erase_if(code, [](char sign) { return sign == ' ' || sign == '"' || sign == '\''; });
        return code.find("rules={") != kNowhere || code.find("rules:{") != kNowhere;
    };
    if (std::ranges::none_of(lines, opens_rules)) return;
    for (LsysLine& line : lines) {
        for (std::size_t at = 0; at < line.code.size(); ++at) {
            if (std::string_view("{}\"'").find(line.code[at]) != kNowhere)
                line.text[at] = line.code[at] = ' ';
        }
        for (const std::string_view word : {"var ", "let ", "const "}) {
            if (trimmed(line.code).starts_with(word))
                line.replace(line.code.find(word), word.size(), std::string(word.size(), ' '));
        }
        if (const std::string_view code = trimmed(line.code);
            code.ends_with(',') || code.ends_with(';'))
            line.replace(line.code.find_last_of(",;"), 1, " ");
        // Its label would be taken for part of the first rule.
        if (const std::size_t at = lower_case(line.code).find("rules"); at != kNowhere) {
            const std::size_t count = line.code.find_first_of(":=", at) - at + 1;
            if (at + count > 0) line.replace(at, count, std::string(count, ' '));
        }
    }
}

// cpfg's ran(x) is from 0 to x.
void rewrite_ran(LsysLine& line) {
    if (line.code.size() > kLongestRewritten) return;
    const std::string_view call = "ran(";
    for (std::size_t at = line.code.find(call); at != kNowhere; at = line.code.find(call, at + 1)) {
        const std::string_view before = std::string_view(line.code).substr(0, at);
        if (std::ranges::count(before, '(') > std::ranges::count(before, ')') &&
            std::string_view("(,+-*/<>= ").find(before.back()) != kNowhere)
            line.replace(at, call.size(), "random(0,");
    }
}

// `argument` is without its parentheses, and may be empty. None if the symbol means the same here.
std::optional<std::string> houdini_symbol(char symbol, std::string_view argument,
                                          std::string_view step_scale) {
    const std::string_view factor = argument.empty() ? step_scale : argument;
    switch (symbol) {
        case '"': return fmt::format("@({})", factor);
        case '_': return fmt::format("@(1/({}))", factor);
        case '!': return "!";
        case '~':
            return fmt::format(
                "+({0})&({0})/({0})",
                fmt::format("random(-({0}),{0})", argument.empty() ? "180" : argument));
        case 'J':
        case 'K':
        case 'M': return "~";
        default: return std::nullopt;
    }
}

// Gives our spelling of a symbol with its argument, or none to leave it.
using Respelling = std::function<std::optional<std::string>(char, std::string_view)>;

void respell_word(LsysLine& line, const Respelling& respell) {
    const std::optional<std::size_t> start = start_of_symbols(line.code);
    if (!start || line.code.size() > kLongestRewritten || (*start == 0 && is_prose(line.code)))
        return;
    std::size_t at = *start;
    while (at < line.code.size()) {
        const char symbol = line.code[at];
        std::size_t end = at + 1;
        std::string argument;
        if (line.code[end] == '(') {
            const lsystem::Cursor inside = lsystem::Cursor(line.code, 0).part(end + 1, kNowhere);
            const std::optional<std::size_t> close = inside.find_outside(')');
            if (!close) return;
            argument = line.code.substr(end + 1, *close - end - 1);
            end = *close + 1;
        }
        const std::optional<std::string> ours = respell(symbol, argument);
        if (ours) line.replace(at, end - at, *ours);
        at = ours ? at + ours->size() : end;
    }
}

void rewrite_houdini(std::vector<LsysLine>& lines) {
    if (!has_setting(lines, {"step size scale", "thickness scale", "angle scale", "random scale",
                             "variable b", "variable c", "variable d"}))
        return;
    std::string step_scale = "0.5";  // Houdini's default.
    std::string replaced;            // The symbols that have rules.
    for (LsysLine& line : lines) {
        const lsystem::NamedValue named = split_name(line.code);
        const auto rename = [&](std::string_view name) {
            line.replace(0, named.value_offset, name);
        };
        if (named.name == "step size scale") {
            rename("step_size_scale =");
            step_scale = "step_size_scale";
        }
        if (named.name == "thickness scale") rename("width_decay:");
        // Ours is a share of the tree's size, and Houdini's is a length.
        if (named.name == "thickness") rename("Houdini's thickness:");
        if (named.name.starts_with("variable ")) rename(named.name.substr(9) + " =");
        if (const auto rule = lsystem::rule_with_equals({line.code, 0}))
            replaced += lsystem::Cursor(rule->head).peek();
    }
    for (LsysLine& line : lines) {
        respell_word(line, [&](char symbol, std::string_view argument) {
            return replaced.find(symbol) == kNowhere ? houdini_symbol(symbol, argument, step_scale)
                                                     : std::nullopt;
        });
    }
}

// cpfg's angle factor is the turns in a circle. In Paul Bourke's notation, > multiplies the step by
// the length factor, and < divides it.
void rewrite_factors(std::vector<LsysLine>& lines) {
    const bool has_angle = has_setting(lines, {"angle", "angle increment"});
    const bool scales_steps = has_setting(lines, {"length factor"});
    for (LsysLine& line : lines) {
        const lsystem::NamedValue named = split_name(line.code);
        if (named.name == "angle factor" && !has_angle)
            line.replace(0, named.value_offset, "angle: 360 /");
        if (named.name == "length factor") line.replace(0, named.value_offset, "length_factor =");
        if (!scales_steps) continue;
        respell_word(line, [](char symbol, std::string_view) -> std::optional<std::string> {
            if (symbol != '>' && symbol != '<') return std::nullopt;
            return symbol == '>' ? "@(length_factor)" : "@(1/length_factor)";
        });
    }
}

}  // namespace

Result<std::vector<LsysLine>> in_our_notation(std::string_view text, Warnings& warnings) {
    if (std::optional<std::vector<LsysLine>> fractint = from_fractint(text, warnings))
        return *fractint;
    Result<std::vector<LsysLine>> lines = lsys_lines(text);
    if (lines && rewrite_widths(*lines, warnings)) {
        std::string whole;
        for (const LsysLine& line : *lines) whole += line.text + '\n';
        lines = lsys_lines(whole);
    }
    if (!lines) return lines;
    rewrite_literals(*lines);
    std::vector<LsysLine> ours = one_statement_a_line(std::move(*lines));
    std::ranges::for_each(ours, rewrite_ran);
    rewrite_houdini(ours);
    rewrite_factors(ours);
    return ours;
}

}  // namespace tw
