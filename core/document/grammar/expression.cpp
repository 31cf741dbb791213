#include "core/document/grammar/expression.h"

#include <algorithm>
#include <array>

#include "core/base/math.h"
#include "core/base/text.h"

namespace tw::lsystem {
namespace {

using Apply = float (*)(float, float);

// Each level of nesting holds at most one value on the stack.
constexpr int kMostDepth = 48;

struct Operator {
    char sign;
    int binding;
    Apply apply;
};

struct Function {
    std::string_view name;
    int arguments;
    Apply apply;
};

constexpr float truth(bool is_true) {
    return is_true ? 1 : 0;
}

constexpr int kSignBinding = 6;

// clang-format off
constexpr std::array<Operator, 14> kOperators{{
    {'|', 1, [](float a, float b) { return truth(a != 0 || b != 0); }},
    {'&', 2, [](float a, float b) { return truth(a != 0 && b != 0); }},
    {'=', 3, [](float a, float b) { return truth(a == b); }},
    {'!', 3, [](float a, float b) { return truth(a != b); }},
    {'<', 3, [](float a, float b) { return truth(a < b); }},
    {'>', 3, [](float a, float b) { return truth(a > b); }},
    {kAtMost, 3, [](float a, float b) { return truth(a <= b); }},
    {kAtLeast, 3, [](float a, float b) { return truth(a >= b); }},
    {'+', 4, [](float a, float b) { return a + b; }},
    {'-', 4, [](float a, float b) { return a - b; }},
    {'*', 5, [](float a, float b) { return a * b; }},
    {'/', 5, [](float a, float b) { return a / b; }},
    {'%', 5, [](float a, float b) { return std::fmod(a, b); }},
    {'^', 7, [](float a, float b) { return std::pow(a, b); }},
}};

constexpr std::array<Function, 16> kFunctions{{
    {"sin", 1, [](float a, float) { return std::sin(a * kDegree); }},
    {"cos", 1, [](float a, float) { return std::cos(a * kDegree); }},
    {"tan", 1, [](float a, float) { return std::tan(a * kDegree); }},
    {"asin", 1, [](float a, float) { return std::asin(a) / kDegree; }},
    {"acos", 1, [](float a, float) { return std::acos(a) / kDegree; }},
    {"atan", 1, [](float a, float) { return std::atan(a) / kDegree; }},
    {"sqrt", 1, [](float a, float) { return std::sqrt(a); }},
    {"exp", 1, [](float a, float) { return std::exp(a); }},
    {"log", 1, [](float a, float) { return std::log(a); }},
    {"abs", 1, [](float a, float) { return std::abs(a); }},
    {"floor", 1, [](float a, float) { return std::floor(a); }},
    {"ceil", 1, [](float a, float) { return std::ceil(a); }},
    {"min", 2, [](float a, float b) { return std::min(a, b); }},
    {"max", 2, [](float a, float b) { return std::max(a, b); }},
    {"pow", 2, [](float a, float b) { return std::pow(a, b); }},
    {"random", 2, nullptr},
}};
// clang-format on

}  // namespace

// Precedence climbing.
class Expression::Parser {
public:
    Parser(Cursor& cursor, const Scope& scope, std::vector<Step>& steps)
        : cursor_(cursor), scope_(scope), steps_(steps) {}

    Result<> read(int least_binding, int depth) {
        if (depth > kMostDepth)
            return cursor_.fault(fmt::format("this nests deeper than the limit of {}", kMostDepth));
        if (Result<> first = read_operand(depth); !first) return first;
        for (;;) {
            const auto* const found =
                std::ranges::find(kOperators, cursor_.peek(), &Operator::sign);
            if (found == kOperators.end() || found->binding < least_binding) return {};
            const char sign = cursor_.next();
            if (sign == '!' && !cursor_.take('=')) return cursor_.fault("'=' should follow '!'");
            if (sign == '|' || sign == '&' || sign == '=') cursor_.take(sign);
            if (Result<> second = read(found->binding + (sign == '^' ? 0 : 1), depth + 1); !second)
                return second;
            steps_.push_back({.kind = Step::Kind::binary, .apply = found->apply});
        }
    }

private:
    Result<> read_operand(int depth) {
        if (float number = 0; cursor_.take_number(number)) {
            steps_.push_back({Step::Kind::number, number});
            return {};
        }
        if (cursor_.take('(')) return read_closed(')', depth);
        if (cursor_.take('+')) return read(kSignBinding, depth + 1);
        if (cursor_.peek() != '-' && cursor_.peek() != '!') return read_name(depth);
        const Apply apply = cursor_.next() == '-' ? Apply([](float a, float) { return -a; })
                                                  : [](float a, float) { return truth(a == 0); };
        if (Result<> operand = read(kSignBinding, depth + 1); !operand) return operand;
        steps_.push_back({.kind = Step::Kind::unary, .apply = apply});
        return {};
    }

    Result<> read_closed(char closer, int depth) {
        if (Result<> inner = read(1, depth + 1); !inner) return inner;
        if (!cursor_.take(closer))
            return cursor_.fault(fmt::format("'{}' is missing here", closer));
        return {};
    }

    Result<> read_name(int depth) {
        Cursor start = cursor_;
        const std::string_view name = cursor_.take_name();
        if (name.empty() && cursor_.peek() == '{')
            return cursor_.fault("cpfg's blocks of C are not supported");
        if (name.empty()) return cursor_.fault("a number or a name should come here");
        if (const auto found = std::ranges::find(scope_.parameters, name);
            found != scope_.parameters.end()) {
            steps_.push_back(
                {.kind = Step::Kind::parameter,
                 .parameter = static_cast<std::size_t>(found - scope_.parameters.begin())});
            return {};
        }
        if (const auto found = std::ranges::find(scope_.constants, name, &Constant::name);
            found != scope_.constants.end()) {
            found->is_used = true;
            steps_.push_back({Step::Kind::number, found->value});
            return {};
        }
        const auto* const function = std::ranges::find(kFunctions, name, &Function::name);
        const bool is_random = name.find("ran") != std::string_view::npos && cursor_.peek() == '(';
        if (function == kFunctions.end())
            return start.fault(
                fmt::format("'{:.40}' is not a parameter of this rule, a constant or a function{}",
                            name, is_random ? ". Write random(low, high)" : ""));
        if (!cursor_.take('(')) return cursor_.fault(fmt::format("'(' should follow {}", name));
        for (int left = function->arguments; left > 0; --left) {
            if (Result<> argument = read_closed(left > 1 ? ',' : ')', depth); !argument)
                return argument;
        }
        const Step::Kind kind = function->arguments == 1 ? Step::Kind::unary : Step::Kind::binary;
        steps_.push_back({.kind = function->apply == nullptr ? Step::Kind::random : kind,
                          .apply = function->apply});
        return {};
    }

    Cursor& cursor_;
    const Scope& scope_;
    std::vector<Step>& steps_;
};

Result<Expression> Expression::parse(Cursor& cursor, const Scope& scope) {
    Expression expression;
    if (Result<> read = Parser(cursor, scope, expression.steps_).read(1, 0); !read)
        return read.error();
    return expression;
}

Result<Expression> Expression::parse_whole(Cursor cursor, const Scope& scope) {
    Result<Expression> expression = parse(cursor, scope);
    if (!expression || cursor.at_end()) return expression;
    const std::string_view rest = cursor.rest();
    return cursor.fault(rest.size() > 1 && rest[0] == ',' && rest[1] >= '0' && rest[1] <= '9'
                            ? "decimals take a point, not a comma"
                            : "an operator or the end of the expression should come here");
}

float Expression::value(std::span<const float> parameters, Key& draws) const {
    std::array<float, kMostDepth + 3> stack;  // NOLINT: each place is written before it is read.
    float* top = stack.data();
    *top = 0;
    for (const Step& step : steps_) {
        switch (step.kind) {
            case Step::Kind::number: *++top = step.number; break;
            case Step::Kind::parameter: *++top = parameters[step.parameter]; break;
            case Step::Kind::unary: *top = step.apply(*top, 0); break;
            case Step::Kind::binary:
                --top;
                *top = step.apply(top[0], top[1]);
                break;
            case Step::Kind::random:
                draws = derive(draws, 0);
                --top;
                *top = mix(top[0], top[1], unit_field(draws, 0));
                break;
        }
    }
    return *top;
}

}  // namespace tw::lsystem
