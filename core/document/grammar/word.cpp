#include "core/document/grammar/word.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace tw::lsystem {
namespace {

// Saved trees depend on these numbers: add to the list, but never renumber it.
enum class Use : std::uint8_t {
    seed = 1,
    successor = 2,
    choice = 3,
    expression = 4,
    unchanged = 5
};

constexpr std::size_t kSymbols = 128;

struct Bindings {
    std::array<float, kMostParameters> values{};
    std::size_t count = 0;
};

class Rewriter {
public:
    Rewriter(const Grammar& grammar, const LSystem& system)
        : reach(grammar.rules.size()), grammar_(grammar) {
        // Rules with a context take precedence, as in the book.
        for (const bool with_context : {true, false}) {
            for (const Rule& rule : grammar.rules) {
                if (rule.has_context() == with_context)
                    by_phase_[static_cast<std::size_t>(rule.phase)][rule.predecessor.symbol]
                        .push_back(&rule);
                needs_partners_ |= rule.has_context();
            }
        }
        if (!trimmed(system.consider).empty()) {
            ignored_.set();
            for (Cursor cursor(system.consider, 1); !cursor.at_end();)
                ignored_[take_listed(cursor)] = false;
        }
        const std::string ignored = grammar.ignored + system.ignore;
        for (Cursor cursor(ignored, 1); !cursor.at_end();) ignored_[take_listed(cursor)] = true;
        ignored_['['] = ignored_[']'] = false;
    }

    // Applies the rules of a phase, as often as the grammar allows and any of them still applies.
    Result<> run_phase(Phase phase, Word& word) {
        rules_ = by_phase_[static_cast<std::size_t>(phase)];
        const bool is_step = phase == Phase::production;
        if (!is_step && std::ranges::count(grammar_.rules, phase, &Rule::phase) == 0) return {};
        for (int rounds = is_step ? 1 : grammar_.most_rounds[static_cast<std::size_t>(phase)];
             rounds > 0; --rounds) {
            has_rewritten_ = false;
            if (Result<> done = rewrite(word, spare_); !done) return done;
            std::swap(word, spare_);
            if (!has_rewritten_) break;
        }
        return {};
    }

    // `line` is 0 for the axiom.
    Result<> write(std::span<const Template> successor, Key key, int line, Word& out) {
        Key draws = derive(key, Use::expression);
        for (std::uint32_t place = 0; const Template& symbol : successor) {
            out.modules.push_back({derive(key, Use::successor, place++),
                                   static_cast<std::uint32_t>(out.arguments.size()),
                                   static_cast<std::uint8_t>(symbol.arguments.size()),
                                   symbol.symbol});
            for (const Expression& argument : symbol.arguments) {
                if (std::isfinite(out.arguments.emplace_back(run(argument, draws)))) continue;
                return fail("{} gives {} an argument that is not a finite number",
                            line > 0 ? fmt::format("line {}", line) : "the axiom", symbol.symbol);
            }
        }
        work_ += successor.size();
        return {};
    }

    std::vector<Reach> reach;

private:
    std::size_t take_listed(Cursor& cursor) const {
        const std::optional<char> named = grammar_.names.take(cursor);
        return static_cast<unsigned char>(named ? *named : cursor.next());
    }

    Result<> rewrite(const Word& word, Word& out) {
        word_ = &word;
        if (needs_partners_) pair_brackets();
        out.modules.clear();
        out.arguments.clear();
        // Reserved pages cost nothing until they are written.
        out.modules.reserve(std::min(4 * word.modules.size(), kSymbolLimit.most));
        for (std::size_t index = 0; index < word.modules.size(); ++index) {
            const Module& module = word.modules[index];
            ++work_;
            if (module.symbol == '%') {
                index = word.end_of_branch(index) - 1;
            } else if (const Rule* rule = rules_[module.symbol].empty() ? nullptr : choose(index)) {
                has_rewritten_ = true;
                if (Result<> written = write(rule->successor, module.key, rule->line, out);
                    !written)
                    return written;
            } else {
                // A symbol that may yet be rewritten needs fresh chances; any other keeps its own.
                const Key key =
                    rules_[module.symbol].empty() ? module.key : derive(module.key, Use::unchanged);
                out.modules.push_back({key, static_cast<std::uint32_t>(out.arguments.size()),
                                       module.argument_count, module.symbol});
                for (const float argument : word.arguments_of(module))
                    out.arguments.push_back(argument);
                work_ += module.argument_count;
            }
            if (out.modules.size() > kSymbolLimit.most)
                return check_limit(kSymbolLimit, out.modules.size());
            if (work_ > kRewriteLimit.most) return check_limit(kRewriteLimit, work_);
        }
        return {};
    }

    float run(const Expression& expression, Key& draws) {
        work_ += expression.cost();
        return expression.value(bound_.values, draws);
    }

    void pair_brackets() {
        partners_.resize(word_->modules.size());
        std::vector<std::uint32_t> open;
        for (std::uint32_t index = 0; index < partners_.size(); ++index) {
            if (symbol_at(index) == '[') open.push_back(index);
            if (symbol_at(index) != ']') continue;
            partners_[partners_[index] = open.back()] = index;
            open.pop_back();
        }
    }

    char symbol_at(std::size_t index) const {
        return index < word_->modules.size() ? word_->modules[index].symbol : '\0';
    }

    bool bind(const Pattern& pattern, std::size_t index, std::size_t first) {
        if (symbol_at(index) != pattern.symbol ||
            word_->modules[index].argument_count != pattern.parameters)
            return false;
        std::ranges::copy(word_->arguments_of(word_->modules[index]),
                          bound_.values.begin() + static_cast<std::ptrdiff_t>(first));
        return true;
    }

    // Towards the root: over whole side branches, and out of the branch that the symbol is in.
    bool matches_left(std::span<const Pattern> patterns, std::size_t index) {
        for (const Pattern& pattern : patterns) bound_.count += pattern.parameters;
        std::size_t first = bound_.count;
        for (std::size_t left = patterns.size(); left > 0; ++work_) {
            if (index-- == 0) return false;
            const char symbol = symbol_at(index);
            if (symbol == ']') index = partners_[index];
            if (symbol == ']' ||
                (symbol != patterns[left - 1].symbol && (symbol == '[' || ignored_[symbol])))
                continue;
            first -= patterns[--left].parameters;
            if (!bind(patterns[left], index, first)) return false;
        }
        return true;
    }

    // Towards the tip: over side branches, unless the pattern asks for one.
    bool matches_right(std::span<const Pattern> patterns, std::size_t index) {
        for (const Pattern& pattern : patterns) {
            for (++index; symbol_at(index) != pattern.symbol; ++index, ++work_) {
                const char symbol = symbol_at(index);
                if (symbol == '[') index = partners_[index];
                if (symbol == '\0' || (symbol != '[' && !ignored_[symbol] && pattern.symbol != ']'))
                    return false;
            }
            if (!bind(pattern, index,
                      std::exchange(bound_.count, bound_.count + pattern.parameters)))
                return false;
        }
        return true;
    }

    // `draws` serves the rule's condition and weight.
    bool applies(const Rule& rule, std::size_t index, Key& draws) {
        work_ += rule.left.size() + rule.right.size();
        bound_.count = 0;
        if (!matches_left(rule.left, index) || !bind(rule.predecessor, index, bound_.count))
            return false;
        bound_.count += rule.predecessor.parameters;
        return matches_right(rule.right, index) &&
               (!rule.condition || run(*rule.condition, draws) != 0);
    }

    // The first rule that applies. If that has a weight, any that applies and has one, by chance.
    const Rule* choose(std::size_t index) {
        const Rule* chosen = nullptr;
        Bindings chosen_values;
        float total = 0;
        for (std::uint32_t ordinal = 0; const Rule* rule : rules_[symbol_at(index)]) {
            Key draws = derive(word_->modules[index].key, Use::choice, ordinal++);
            ++work_;
            if (chosen != nullptr &&
                (!rule->weight || rule->has_context() != chosen->has_context()))
                continue;
            const bool is_match = applies(*rule, index, draws);
            const bool fits = word_->modules[index].argument_count == rule->predecessor.parameters;
            Reach& furthest = reach[rule - grammar_.rules.data()];
            furthest = std::max(furthest, is_match ? Reach::matched
                                          : fits   ? Reach::unmatched
                                                   : Reach::other_arguments);
            if (!is_match) continue;
            if (!rule->weight) return rule;
            const float weight = run(*rule->weight, draws);
            if (std::isnan(weight) || weight <= 0) continue;
            total += weight;
            if (unit_field(draws, 1) * total > weight) continue;
            chosen = rule;
            chosen_values = bound_;
        }
        bound_ = chosen_values;
        return chosen;
    }

    const Grammar& grammar_;
    std::array<std::array<std::vector<const Rule*>, kSymbols>, 3> by_phase_;
    std::span<const std::vector<const Rule*>> rules_;  // Of the present phase, by symbol.
    Word spare_;
    bool has_rewritten_ = false;
    std::bitset<256> ignored_;
    bool needs_partners_ = false;
    const Word* word_ = nullptr;
    std::vector<std::uint32_t> partners_;
    Bindings bound_;
    std::size_t work_ = 0;
};

}  // namespace

std::size_t Word::end_of_branch(std::size_t index) const {
    for (int depth = 0; index < modules.size(); ++index) {
        if (modules[index].symbol == '[') ++depth;
        if (modules[index].symbol == ']' && depth-- == 0) break;
    }
    return index;
}

std::string Word::text() const {
    std::string text;
    for (const Module& module : modules) {
        text += names.spelling_of(module.symbol);
        if (module.argument_count > 0)
            text += fmt::format("({})", fmt::join(arguments_of(module), ","));
    }
    return text;
}

Result<Derivation> derive_word(const LSystem& system, int seed) {
    Result<Grammar> grammar = parse_rules(system.rules);
    if (!grammar) return fail("lsystem.rules: {}", grammar.error().message);
    const Result<std::vector<Template>> axiom = parse_axiom({system.axiom, 1}, *grammar);
    if (!axiom) return fail("lsystem.axiom: {}", axiom.error().message);

    Rewriter rewriter(*grammar, system);
    Word word;
    Result<> done = rewriter.write(*axiom, derive(0, Use::seed, seed), 0, word);
    for (int iteration = 0; done && iteration <= system.iterations; ++iteration) {
        if (iteration > 0) done = rewriter.run_phase(Phase::production, word);
        if (done) done = rewriter.run_phase(Phase::decomposition, word);
    }
    if (done) done = rewriter.run_phase(Phase::homomorphism, word);
    if (!done) return done.error();
    word.names = grammar->names;
    return Derivation{std::move(*grammar), *axiom, std::move(word), std::move(rewriter.reach)};
}

}  // namespace tw::lsystem
