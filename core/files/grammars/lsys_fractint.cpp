#include "core/files/grammars/lsys_fractint.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace tw {
namespace {

// Fractint reads digits and points only: an E after them is a symbol.
std::string take_digits(std::string_view& text) {
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
    text.remove_prefix(digits.size());
    return digits;
}

// After @, an I inverts the factor and a Q takes its square root.
std::string take_step_factor(std::string_view& text) {
    const std::string_view signs = text.substr(0, text.find_first_not_of("IQ"));
    text.remove_prefix(signs.size());
    const std::string digits = take_digits(text);
    return fmt::format("{}{}", signs.find('I') == std::string_view::npos ? "" : "1/",
                       signs.find('Q') == std::string_view::npos ? digits : "sqrt(" + digits + ")");
}

std::string fractint_word(std::string_view text) {
    std::string word;
    while (!text.empty()) {
        const char symbol = text[0];
        text.remove_prefix(1);
        switch (symbol) {
            case '@': word += fmt::format("@({})", take_step_factor(text)); break;
            case '\\': word += fmt::format("+({})", take_digits(text)); break;
            case '/': word += fmt::format("-({})", take_digits(text)); break;
            // It swaps left and right.
            case '!': word += "/(180)"; break;
            // These change the colour.
            case 'C':
            case '<':
            case '>':
                if (take_digits(text).empty() && symbol == 'C') word += symbol;
                break;
            default: word += symbol;
        }
    }
    return word;
}

// Fractint ignores case and spaces.
std::string in_capitals(std::string_view text) {
    std::string capitals;
    for (const char sign : text) {
        if (sign != ' ' && sign != '\t')
            capitals += sign >= 'a' && sign <= 'z' ? static_cast<char>(sign - 'a' + 'A') : sign;
    }
    return capitals;
}

// The lines between the first entry's braces, without their comments.
struct FractintEntry {
    std::string name;
    std::vector<LsysLine> lines;
    bool has_more = false;  // Other entries follow it.
};

FractintEntry first_entry(std::string_view text) {
    FractintEntry entry;
    bool is_open = false;
    bool is_closed = false;
    for (std::size_t number = 0; std::string_view line : lines_of(text)) {
        ++number;
        line = trimmed(line.substr(0, line.find(';')));
        const std::size_t brace = line.find('{');
        if (is_closed) entry.has_more = entry.has_more || brace != std::string_view::npos;
        if (is_closed || line.empty()) continue;
        if (!is_open) {
            if (!entry.name.empty() && brace != 0) return {};
            entry.name += trimmed(line.substr(0, brace));
            if (entry.name.find_first_of(":=>#") != std::string::npos) return {};
            if (brace == std::string_view::npos) continue;
            is_open = true;
            line.remove_prefix(brace + 1);
        }
        is_closed = line.find('}') != std::string_view::npos;
        line = trimmed(line.substr(0, line.find('}')));
        if (!line.empty()) entry.lines.push_back({.text = std::string(line), .number = number});
    }
    return entry;
}

// In an entry on one line, spaces alone part the statements.
std::vector<LsysLine> statements_of(const LsysLine& line) {
    std::vector<LsysLine> statements;
    bool awaits_value = false;
    for (std::string_view rest = line.text; !rest.empty();) {
        const std::string word = in_capitals(rest.substr(0, rest.find_first_of(" \t")));
        rest = trimmed(rest.substr(word.size()));
        const bool is_name = word == "ANGLE" || word == "AXIOM" || word == "ORDER";
        if (statements.empty() || is_name || (!awaits_value && word.find('=') == 1))
            statements.push_back({.number = line.number});
        statements.back().text += word;
        awaits_value = is_name;
    }
    return statements;
}

void add_statement(LsysLine line, std::vector<LsysLine>& lines) {
    constexpr std::size_t kNameLength = 5;
    const std::string text = line.text;
    const std::string name = text.substr(0, kNameLength);
    std::string_view value = std::string_view(text).substr(name.size());
    if (value.starts_with('=') || value.starts_with(':')) value.remove_prefix(1);
    if (name == "ANGLE") {
        line.text = fmt::format("angle: 360/{}", value);
    } else if (name == "ORDER") {
        line.text = fmt::format("iterations: {}", value);
    } else if (name == "AXIOM") {
        // Fractint starts out to the right, so plants begin with turns that stand them up.
        value.remove_prefix(std::min(value.find_first_not_of("+-\\/0123456789."), value.size()));
        line.text = "axiom: " + fractint_word(value);
    } else if (text.find('=') == 1) {
        const std::string head = text.substr(0, 1) + " -> ";
        // A second rule for a symbol carries the first on.
        const auto first = std::ranges::find_if(
            lines, [&](const LsysLine& own) { return own.text.starts_with(head); });
        if (first != lines.end()) {
            first->text += fractint_word(text.substr(2));
            return;
        }
        line.text = head + fractint_word(text.substr(2));
    }
    lines.push_back(std::move(line));
}

}  // namespace

std::optional<std::vector<LsysLine>> from_fractint(std::string_view text, Warnings& warnings) {
    const FractintEntry entry = first_entry(text);
    std::vector<LsysLine> statements;
    for (const LsysLine& line : entry.lines)
        std::ranges::copy(statements_of(line), std::back_inserter(statements));
    const auto starts = [&](std::string_view name) {
        return std::ranges::any_of(
            statements, [&](const LsysLine& line) { return line.text.starts_with(name); });
    };
    if (entry.name.empty() || !starts("AXIOM") || !starts("ANGLE")) return std::nullopt;

    std::vector<LsysLine> lines;
    for (const LsysLine& statement : statements) add_statement(statement, lines);
    std::string symbols;
    for (const LsysLine& line : lines) symbols += line.text;
    const auto add = [&](std::string own) {
        lines.push_back({.text = std::move(own), .number = statements.back().number});
    };
    add("letter_commands: off");
    // These have rules of their own, so they become our commands only at the end.
    if (symbols.find_first_of("DGM") != std::string::npos) add("homomorphism");
    for (const std::string_view rule : {"D -> F", "G -> f", "M -> f"}) {
        if (symbols.find(rule[0]) != std::string::npos) add(std::string(rule));
    }
    for (LsysLine& line : lines) line.code = line.text;
    if (entry.has_more)
        warnings.push_back(fmt::format("only the first entry, {:.40}, is read", entry.name));
    return lines;
}

}  // namespace tw
