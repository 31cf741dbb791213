#include "core/document/grammar/grammar.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace tw::lsystem {
namespace {

// `line_offset` is the line's place in the whole text.
Result<> read_definition(Cursor cursor, std::size_t line_offset, Grammar& grammar) {
    if (cursor.take("#ignore") || cursor.take("ignore:")) {
        cursor.take(':');
        while (!cursor.at_end()) grammar.ignored += cursor.next();
        return {};
    }
    // No expression holds either of these, which end a definition in C.
    const std::size_t end = std::min(cursor.rest().find("//"), cursor.rest().find(';'));
    if (end != std::string_view::npos &&
        cursor.rest().find_first_of(":=", end) == std::string_view::npos)
        cursor = cursor.part(cursor.offset(), cursor.offset() + end);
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

    const Result<Expression> expression = Expression::parse_whole(cursor, {{}, grammar.constants});
    if (!expression) {
        const bool may_be_rule = name.size() == 1 && !declared &&
                                 cursor.rest().find_first_of("F[") != std::string_view::npos;
        return fail("{}{}", expression.error().message,
                    may_be_rule ? ". If this is a rule, it needs ->" : "");
    }
    Key draws = 0;
    Constant constant{std::string(name), expression->value({}, draws), cursor.line_number()};
    if (draws != 0)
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

bool hides(const Rule& earlier, const Rule& later) {
    return !earlier.has_context() && !later.has_context() && !earlier.condition &&
           !(earlier.weight && later.weight) && earlier.phase == later.phase &&
           earlier.predecessor == later.predecessor;
}

std::size_t indent_of(std::string_view line) {
    return line.find_first_not_of(" \t");
}

// Constants are read as they come, and rules last, so that a rule may use any of them.
class GrammarReader {
public:
    // `code` is `text` without its comments.
    GrammarReader(std::string_view text, std::string_view code, std::vector<StrayLine>* strays)
        : text_(text), code_(code), lines_(lines_of(code)), strays_(strays) {}

    Result<Grammar> read() {
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (Result<> taken = take_line(index); !taken) return taken.error();
        }
        std::vector<std::pair<RuleText, const Statement*>> rules;
        for (const Statement& statement : statements_) {
            const Cursor cursor(statement.text, statement.line);
            const std::optional<RuleText> plain =
                has_arrow(statement.text) ? std::nullopt : rule_with_equals(cursor);
            for (const RuleText& rule :
                 plain ? std::vector{*plain} : rules_with_arrows(cursor, grammar_.constants)) {
                if (rules.size() == kMostGrammarLines) return too_many(rule.whole);
                grammar_.names.learn(predecessor_of(rule), code_);
                rules.emplace_back(rule, &statement);
            }
        }
        for (const auto& [rule, statement] : rules) {
            if (Result<> added = add_rule(rule, *statement); !added) return added.error();
        }
        return std::move(grammar_);
    }

private:
    // One rule or a list of them, over one line or several.
    struct Statement {
        std::string_view text;
        int line;
        Phase phase;
        bool is_open = true;  // The next line may still belong to it.
    };

    static Error too_many(Cursor cursor) {
        return cursor.fault(fmt::format("this is past the limit of {} rules and constants",
                                        with_commas(kMostGrammarLines)));
    }

    // May move `index` on.
    Result<> take_line(std::size_t& index) {
        const std::string_view line = lines_[index];
        Cursor cursor(line, static_cast<int>(index) + 1);
        if (cursor.at_end()) return {};
        if (statements_.size() + grammar_.constants.size() + other_lines_ >= kMostGrammarLines)
            return too_many(cursor);
        const bool was_open =
            !statements_.empty() && std::exchange(statements_.back().is_open, false);
        if (has_arrow(line)) return begin_statement(line, cursor);
        Result<> defined = read_definition(cursor, line.data() - code_.data(), grammar_);
        if (defined) return {};
        if (take_heading(line)) return {};
        // A copy from the book may have the symbol, its weight and its arrow on three lines.
        const auto has_arrow_at = [&](std::size_t later) {
            return index + later < lines_.size() && starts_with_arrow(lines_[index + later]);
        };
        if (has_arrow_at(2) &&
            trimmed(lines_[index + 1]).find_first_not_of("0123456789.()") == std::string_view::npos)
            ++index;
        if (has_arrow_at(1)) return begin_statement(joined(line, lines_[++index]), cursor);
        if (rule_with_equals(cursor)) return begin_statement(line, cursor);
        ++other_lines_;
        if (was_open && continues(statements_.back().text, line)) {
            statements_.back().text = joined(statements_.back().text, line);
            statements_.back().is_open = true;
            return {};
        }
        if (strays_ == nullptr) return defined;
        strays_->push_back({cursor.line_number(), defined.error()});
        return {};
    }

    Result<> begin_statement(std::string_view text, const Cursor& start) {
        statements_.push_back({text, start.line_number(), phase_});
        return {};
    }

    static std::string_view joined(std::string_view first, std::string_view last) {
        return {std::to_address(first.begin()), std::to_address(last.end())};
    }

    static bool continues(std::string_view rule, std::string_view line) {
        const bool is_named =
            split_name(line).separator == '=' || lower_case(trimmed(line)) == "endlsystem";
        const bool starts_with_command =
            std::string_view(R"([]+-&^/\|!$)").find(Cursor(line, 0).peek()) !=
            std::string_view::npos;
        const bool is_symbols =
            starts_with_command || (!is_prose(line) && line.find('[') != std::string_view::npos);
        return !is_named &&
               (is_symbols || indent_of(line) > indent_of(rule) || is_unfinished(rule));
    }

    // The headings of cpfg and L-Py.
    bool take_heading(std::string_view line) {
        const NamedValue named = split_name(line);
        const std::string name = named.name.empty() ? lower_case(trimmed(line)) : named.name;
        Cursor value(named.name.empty() ? "" : line.substr(named.value_offset), 0);
        if (float depth = 0;
            name == "maximum depth" && value.take_number(depth) && value.at_end()) {
            constexpr float kDeepest = 1000;
            grammar_.most_rounds.at(static_cast<std::size_t>(phase_)) =
                static_cast<int>(std::min(depth, kDeepest));
            return true;
        }
        const bool is_option = value.take("warnings") || value.take("no warnings");
        if (!value.at_end() || (is_option && name != "homomorphism")) return false;
        if (name == "decomposition") {
            phase_ = Phase::decomposition;
        } else if (name == "homomorphism" || name == "interpretation") {
            phase_ = Phase::homomorphism;
        } else if (name == "production" || name == "productions" || name == "rules") {
            phase_ = Phase::production;
        } else {
            return false;
        }
        return true;
    }

    Result<> add_rule(const RuleText& text, const Statement& statement) {
        Result<Rule> rule = read_rule(text, grammar_.names, grammar_.constants);
        const std::string_view code = trimmed(text.whole.rest());
        const std::string_view after =
            text_.substr(code.empty() ? 0 : code.data() + code.size() - code_.data());
        const std::string_view comment = after.substr(0, after.find_first_of("\r\n"));
        if (!rule) {
            const bool has_slashes = code.find(" // ") != std::string_view::npos;
            return fail("{}{}", rule.error().message,
                        has_slashes ? ". After a rule // is two rolls, and a comment starts with #"
                        : comment.starts_with('#')
                            ? ". Here # starts a comment; for a width, write !(w)"
                            : "");
        }
        rule->phase = statement.phase;
        rule->comment = comment;
        const auto rival = std::ranges::find_if(
            grammar_.rules, [&](const Rule& earlier) { return hides(earlier, *rule); });
        if (rival != grammar_.rules.end())
            return Cursor(text.whole)
                .fault(fmt::format("line {} always applies first. To choose by chance, give both a "
                                   "weight, as in A -> B : 0.5",
                                   rival->line));
        grammar_.rules.push_back(std::move(*rule));
        return {};
    }

    std::string_view text_;
    std::string_view code_;
    std::vector<std::string_view> lines_;
    std::vector<StrayLine>* strays_;
    std::vector<Statement> statements_;
    std::size_t other_lines_ = 0;  // Wrapped and stray ones, which count towards the limit too.
    Phase phase_ = Phase::production;
    Grammar grammar_;
};

}  // namespace

Result<Grammar> parse_rules(std::string_view text, std::vector<StrayLine>* strays) {
    const Result<std::string> code = without_comments(text);
    if (!code) return code.error();
    return GrammarReader(text, *code, strays).read();
}

Result<std::vector<Template>> parse_axiom(Cursor cursor, Grammar& grammar) {
    if (cursor.at_end()) return cursor.fault("the axiom is empty");
    if (const std::size_t open = cursor.rest().find("/*"); open != std::string_view::npos)
        return cursor.part(cursor.offset() + open, std::string_view::npos)
            .fault("a comment belongs with the rules");
    return read_word(cursor, grammar.names, {{}, grammar.constants});
}

std::string with_constant(std::string text, const Constant& constant, float value) {
    return text.replace(constant.offset, constant.length, fmt::format("{}", value));
}

}  // namespace tw::lsystem
