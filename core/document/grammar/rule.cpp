#include "core/document/grammar/rule.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace tw::lsystem {
namespace {

Cursor unquoted(Cursor cursor) {
    cursor.peek();
    const std::string_view text = trimmed(cursor.rest());
    const bool quoted =
        text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return quoted ? cursor.part(cursor.offset() + 1, cursor.offset() + text.size() - 1) : cursor;
}

Result<char> take_symbol(Cursor& cursor, const SymbolNames& names) {
    if (const std::optional<char> named = names.take(cursor)) return *named;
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

Result<> read_arguments(Cursor& cursor, const Scope& scope, Template& symbol) {
    do {
        Result<Expression> argument = Expression::parse(cursor, scope);
        if (!argument) return argument.error();
        symbol.arguments.push_back(std::move(*argument));
    } while (symbol.arguments.size() < kMostParameters && cursor.take(','));
    if (!cursor.take(')')) return cursor.fault("')' is missing here");
    return {};
}

// The book writes "*" for any context, and for no condition.
bool is_wildcard(Cursor cursor) {
    return cursor.take('*') && cursor.at_end();
}

struct HeadText {
    std::optional<Cursor> left;
    Cursor predecessor;
    std::optional<Cursor> right;
    std::optional<Cursor> condition;
};

HeadText parts_of(Cursor head) {
    const std::optional<Cursor> condition = head.split_at(':');
    std::optional<Cursor> left;
    if (const std::optional<Cursor> after = head.split_at('<')) left = std::exchange(head, *after);
    const std::optional<Cursor> right = head.split_at('>');
    return {left, head, right, condition};
}

// Gathers the names of a rule's parameters as it goes.
class HeadReader {
public:
    explicit HeadReader(const SymbolNames& names) : names_(names) {}

    Result<> read(HeadText head, Rule& rule) {
        if (Result<> done = read_context(head.left, rule.left); !done) return done;
        const Result<std::vector<Pattern>> own = read_patterns(head.predecessor);
        if (!own) return own.error();
        if (own->size() != 1) return head.predecessor.fault("a rule replaces exactly one symbol");
        rule.predecessor = own->front();
        if (rule.predecessor.symbol == '[' || rule.predecessor.symbol == ']')
            return head.predecessor.fault("a bracket cannot be replaced");
        return read_context(head.right, rule.right);
    }

    std::vector<std::string_view> parameters;

private:
    Result<std::vector<Pattern>> read_patterns(Cursor cursor) {
        std::vector<Pattern> patterns;
        for (cursor = unquoted(cursor); !cursor.at_end();) {
            const Result<char> symbol = take_symbol(cursor, names_);
            if (!symbol) return symbol.error();
            patterns.push_back({*symbol, 0});
            if (!cursor.take('(')) continue;
            do {
                if (Result<> added = add_parameter(cursor); !added) return added.error();
                ++patterns.back().parameters;
            } while (cursor.take(','));
            if (!cursor.take(')')) return cursor.fault("')' is missing here");
        }
        return patterns;
    }

    Result<> add_parameter(Cursor& cursor) {
        Cursor start = cursor;
        const std::string_view name = cursor.take_name();
        if (name.empty())
            return cursor.fault(
                "a parameter's name should come here. A weight goes last, as in A -> B : 0.5");
        if (std::ranges::count(parameters, name) > 0)
            return start.fault(fmt::format("this rule already has a parameter '{:.40}'", name));
        if (parameters.size() == kMostParameters)
            return start.fault(fmt::format("a rule takes at most {} parameters", kMostParameters));
        parameters.push_back(name);
        return {};
    }

    Result<> read_context(const std::optional<Cursor>& cursor, std::vector<Pattern>& out) {
        if (!cursor || is_wildcard(*cursor)) return {};
        Result<std::vector<Pattern>> patterns = read_patterns(*cursor);
        if (!patterns) return patterns.error();
        if (patterns->empty())
            return Cursor(*cursor).fault("a context should come here, or * for any");
        out = std::move(*patterns);
        return {};
    }

    const SymbolNames& names_;
};

}  // namespace

std::string_view predecessor_of(const RuleText& text) {
    const std::string_view head = parts_of(text.head).predecessor.rest();
    return trimmed(head.substr(0, head.find('(')));
}

Result<std::vector<Template>> read_word(Cursor cursor, const SymbolNames& names,
                                        const Scope& scope) {
    std::vector<Template> word;
    std::vector<Cursor> open;
    for (cursor = unquoted(cursor); !cursor.at_end();) {
        if (cursor.peek() == '[') open.push_back(cursor);
        if (cursor.peek() == ']' && open.empty()) return cursor.fault("this ']' has no '['");
        if (cursor.peek() == ']') open.pop_back();
        const Result<char> symbol = take_symbol(cursor, names);
        if (!symbol) return symbol.error();
        word.push_back({*symbol});
        if (!cursor.take('(')) continue;
        if (Result<> read = read_arguments(cursor, scope, word.back()); !read) return read.error();
    }
    if (!open.empty()) return open.back().fault("this '[' is never closed");
    return word;
}

Result<Rule> read_rule(const RuleText& text, const SymbolNames& names,
                       std::span<Constant> constants) {
    Rule rule{.line = text.whole.line_number(), .text = std::string(trimmed(text.whole.rest()))};
    const HeadText head = parts_of(text.head);
    Cursor body = text.body;
    const std::optional<Cursor> weight = text.weight ? text.weight : body.split_at(':');
    HeadReader reader(names);
    if (Result<> read = reader.read(head, rule); !read) return read.error();
    const Scope scope{reader.parameters, constants};
    for (const auto& [part, field] :
         {std::pair(head.condition, &rule.condition), {weight, &rule.weight}}) {
        if (!part || is_wildcard(*part)) continue;
        Result<Expression> expression = Expression::parse_whole(*part, scope);
        if (!expression) return expression.error();
        *field = std::move(*expression);
    }
    Result<std::vector<Template>> successor = read_word(body, names, scope);
    if (!successor) return successor.error();
    rule.successor = std::move(*successor);
    return rule;
}

}  // namespace tw::lsystem
