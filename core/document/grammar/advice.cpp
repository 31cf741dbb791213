#include "core/document/grammar/advice.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>

#include "core/base/text.h"

namespace tw::lsystem {
namespace {

using SymbolSet = std::bitset<128>;

// A grammar of a thousand rules must not bury the picture in messages.
constexpr std::size_t kMostOfAKind = 4;

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 50;
    const std::string_view line = trimmed(text.substr(0, text.find_first_of("\r\n")));
    const std::string shown = fmt::format("{:.{}}", line, kLongest);
    return fmt::format("'{}{}'", shown, shown.size() < text.size() ? "…" : "");
}

void add_some(Warnings& warnings, Warnings more) {
    if (const std::size_t count = more.size(); count > kMostOfAKind) {
        more.resize(kMostOfAKind);
        more.back() += fmt::format(". There are {} more like it", count - kMostOfAKind);
    }
    add_new(warnings, more);
}

// Two rolls, and later what can only be a word of prose.
bool has_slash_comment(std::span<const Template> word) {
    const auto is_prose = [](char symbol) {
        return symbol >= 'a' && symbol <= 'z' && symbol != 'f';
    };
    const auto rolls = std::ranges::adjacent_find(word, [](const Template& a, const Template& b) {
        return a.symbol == '/' && b.symbol == '/' && a.arguments.empty() && b.arguments.empty();
    });
    return std::adjacent_find(rolls, word.end(), [&](const Template& a, const Template& b) {
               return is_prose(a.symbol) && is_prose(b.symbol);
           }) != word.end();
}

Warnings misread_comments(const LSystem& system, const Derivation& derivation) {
    Warnings warnings;
    const auto check_slashes = [&](std::span<const Template> word, std::string_view text) {
        if (has_slash_comment(word))
            warnings.push_back(fmt::format(
                "in {}, // is two rolls and what follows is drawn. A comment starts with #",
                in_quotes(text)));
    };
    check_slashes(derivation.axiom, system.axiom);
    for (const Rule& rule : derivation.grammar.rules) {
        check_slashes(rule.successor, rule.text);
        advise_on_comment(rule.text, rule.comment, warnings);
    }
    for (const std::string_view line : lines_of(system.rules)) {
        const std::string start = lower_case(trimmed(line));
        if (start.starts_with("#deﬁne"))
            warnings.push_back(
                fmt::format("{} is only a comment, as its fi is one letter. Type #define again",
                            in_quotes(trimmed(line))));
        if (start.starts_with("#consider") && system.consider.empty())
            warnings.push_back(
                fmt::format("{} is only a comment. To match contexts so, write 'consider:' without "
                            "the #, or set lsystem.consider",
                            in_quotes(trimmed(line))));
    }
    return warnings;
}

Warnings unapplied_rules(const LSystem& system, const Derivation& derivation) {
    Warnings warnings;
    for (std::size_t index = 0; system.iterations > 0 && index < derivation.reach.size(); ++index) {
        const Rule& rule = derivation.grammar.rules[index];
        const std::string symbol = derivation.word.names.spelling_of(rule.predecessor.symbol);
        std::string cause;
        switch (derivation.reach[index]) {
            case Reach::matched: continue;
            case Reach::no_symbol: cause = fmt::format("no {} was left for it", symbol); break;
            case Reach::other_arguments:
                cause =
                    fmt::format("it takes {} with {} arguments, and the word's have another number",
                                symbol, rule.predecessor.parameters);
                break;
            case Reach::unmatched:
                cause = rule.has_context() ? "its context or condition never held"
                                           : "its condition never held";
                break;
        }
        warnings.push_back(
            fmt::format("the rule {} never applied: {}", in_quotes(rule.text), cause));
    }
    return warnings;
}

Warnings lone_weights(const Grammar& grammar) {
    Warnings warnings;
    for (const Rule& rule : grammar.rules) {
        const auto is_rival = [&](const Rule& other) {
            return &other != &rule && other.weight && other.phase == rule.phase &&
                   other.predecessor == rule.predecessor &&
                   other.has_context() == rule.has_context();
        };
        if (rule.weight && std::ranges::none_of(grammar.rules, is_rival))
            warnings.push_back(fmt::format(
                "the weight of {} has no rival, so the rule always applies. Add "
                "another rule for {} with a weight",
                in_quotes(rule.text), grammar.names.spelling_of(rule.predecessor.symbol)));
    }
    return warnings;
}

Warnings unused_constants(const Grammar& grammar) {
    Warnings warnings;
    for (const Constant& constant : grammar.constants) {
        if (!constant.is_used)
            warnings.push_back(
                fmt::format("the constant {} is never used", in_quotes(constant.name)));
    }
    return warnings;
}

// The turtle's commands, whatever a context looks for, and whatever a rule turns into any of those.
SymbolSet effective_symbols(const LSystem& system, const Grammar& grammar) {
    SymbolSet effective;
    // cpfg writes * for an empty successor.
    for (const char symbol : std::string_view(R"(Ff+-&^/\|$[]!%~*)")) effective.set(symbol);
    for (const char symbol : {'D', 'L', 'R'}) effective[symbol] = system.letter_commands;
    for (char symbol = kFirstDrawingName; symbol < kFirstPlainName; ++symbol) effective.set(symbol);
    for (const Rule& rule : grammar.rules) {
        for (const Pattern& pattern : rule.left) effective.set(pattern.symbol);
        for (const Pattern& pattern : rule.right) effective.set(pattern.symbol);
    }
    for (SymbolSet before; std::exchange(before, effective) != effective;) {
        for (const Rule& rule : grammar.rules) {
            if (!effective[rule.predecessor.symbol])
                effective[rule.predecessor.symbol] = std::ranges::any_of(
                    rule.successor, [&](const Template& made) { return effective[made.symbol]; });
        }
    }
    return effective;
}

// Symbols that the word holds, and that mean something else in the programs that they come from.
Warnings false_friends(const LSystem& system, const Derivation& derivation) {
    SymbolSet held;
    SymbolSet with_more_arguments;
    for (const Module& module : derivation.word.modules) {
        held[module.symbol] = true;
        if (module.argument_count > 1) with_more_arguments[module.symbol] = true;
    }
    SymbolSet rewritten;
    for (const Rule& rule : derivation.grammar.rules) rewritten[rule.predecessor.symbol] = true;

    Warnings warnings;
    // D is the usual way to draw in a grammar that has no F.
    for (const char symbol : {'L', 'R', 'D'}) {
        if (system.letter_commands && held[symbol] && rewritten[symbol] &&
            (symbol != 'D' || held['F']))
            warnings.push_back(fmt::format(
                "{} has a rule, and also {}. If it is only a name, write 'letter_commands: off'",
                symbol, symbol == 'D' ? "draws" : "rolls"));
    }
    if (held['G'] && rewritten['G'] && rewritten['F'])
        warnings.emplace_back(
            "G draws nothing here. If it should, as on Wikipedia, write Fr for G and Fl for F");
    if (with_more_arguments['F'] && !rewritten['F'])
        warnings.emplace_back(
            "F takes only a length. For a width, as in Houdini, write !(w) before it");
    return warnings;
}

Warnings idle_symbols(const LSystem& system, const Derivation& derivation) {
    SymbolSet idle;
    for (const Module& module : derivation.word.modules) idle[module.symbol] = true;
    idle &= ~effective_symbols(system, derivation.grammar);
    // Without a factor it starts one of cpfg's longer commands.
    idle['@'] = idle['@'] && std::ranges::any_of(derivation.word.modules, [](const Module& module) {
                    return module.symbol == '@' && module.argument_count == 0;
                });

    Warnings warnings;
    if (idle['{']) {
        warnings.emplace_back("polygons in { } are not drawn. Write ~ where a leaf should be");
        for (const char symbol : {'{', '}', '.'}) idle.reset(symbol);
    }
    std::vector<std::string> names;
    for (std::size_t symbol = 0; symbol < idle.size(); ++symbol) {
        if (idle[symbol])
            names.push_back(derivation.word.names.spelling_of(static_cast<char>(symbol)));
    }
    if (names.empty()) return warnings;
    warnings.push_back(fmt::format(
        "{} did nothing: {}. The turtle has no such command, and no rule leads to one{}",
        names.size() > 1 ? "these symbols" : "this symbol", fmt::join(names, " "),
        idle['G'] || idle['g'] ? ". F draws and f moves, where other programs have G" : ""));
    return warnings;
}

}  // namespace

void advise_on_comment(std::string_view word, std::string_view comment, Warnings& warnings) {
    const std::string_view start = trimmed(comment);
    const bool is_joined = comment.starts_with('#') && !comment.starts_with("# ");
    const bool looks_like_symbols =
        start.starts_with("#(") ||
        (start.starts_with('#') && !is_prose(start) && start.find('[') != std::string_view::npos);
    if (is_joined || looks_like_symbols)
        warnings.push_back(
            fmt::format("# starts a comment, so {} is left out after {}. For a width, write !(w)",
                        in_quotes(start), in_quotes(word)));
}

void advise_on_grammar(const LSystem& system, const Derivation& derivation, Warnings& warnings) {
    add_some(warnings, misread_comments(system, derivation));
    add_some(warnings, unapplied_rules(system, derivation));
    add_some(warnings, lone_weights(derivation.grammar));
    add_some(warnings, unused_constants(derivation.grammar));
    add_some(warnings, idle_symbols(system, derivation));
    add_some(warnings, false_friends(system, derivation));
}

void advise_on_sizes(const LSystem& system, const Word& word, float size, Warnings& warnings) {
    constexpr float kLeastAngle = 3;   // A smaller argument of ~ is hardly meant as degrees.
    constexpr float kLongestLeaf = 3;  // In metres; and as shares of the tree's size:
    constexpr float kLargestLeafShare = 0.25F;
    constexpr float kLargestWidthShare = 0.4F;
    float leaf_factor = 0;
    float width = 0;
    for (const Module& module : word.modules) {
        if (module.argument_count == 0) continue;
        const float argument = word.arguments[module.first_argument];
        if (module.symbol == '~') leaf_factor = std::max(leaf_factor, argument);
        if (module.symbol == '!')
            width = std::max(width, argument * system.scale * system.width_scale);
    }
    const float leaf = leaf_factor * system.leaf_size * system.scale;
    if (leaf_factor >= kLeastAngle && leaf > std::min(kLongestLeaf, kLargestLeafShare * size))
        warnings.push_back(
            fmt::format("~({0:g}) places a leaf {1:.3g} m long, on a tree of {2:.3g} m. For a "
                        "random turn, write "
                        "+(random(-{0:g},{0:g}))",
                        leaf_factor, leaf, size));
    if (width > kLargestWidthShare * size) {
        constexpr float kUsualWidthShare = 0.04F;
        warnings.push_back(fmt::format(
            "! makes a stem {:.3g} m wide, on a tree of {:.3g} m. To scale the widths alone, try "
            "'width_scale: {:.1g}'",
            width, size, system.width_scale * kUsualWidthShare * size / width));
    }
}

}  // namespace tw::lsystem
