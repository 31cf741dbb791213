#include "core/files/grammars/lsys_settings.h"

#include "core/base/params/values.h"
#include "core/base/text.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

struct Synonym {
    std::string_view name;
    std::string_view key;
};

constexpr auto kSynonyms = std::to_array<Synonym>({
    {"premise", "lsystem.axiom"},
    {"start", "lsystem.axiom"},
    {"initiator", "lsystem.axiom"},
    {"omega", "lsystem.axiom"},
    {"w", "lsystem.axiom"},
    {"n", "lsystem.iterations"},
    {"derivation length", "lsystem.iterations"},
    {"generations", "lsystem.iterations"},
    {"steps", "lsystem.iterations"},
    {"depth", "lsystem.iterations"},
    {"order", "lsystem.iterations"},
    {"delta", "lsystem.angle"},
    {"angle increment", "lsystem.angle"},
    {"θ", "lsystem.angle"},
    {"∂", "lsystem.angle"},
    {"step size", "lsystem.step"},
    {"context ignore", "lsystem.ignore"},
});

constexpr auto kGuesses = std::to_array<Synonym>({
    {"dlength", "lsystem.iterations"},
    {"derivation_length", "lsystem.iterations"},
    {"derivations", "lsystem.iterations"},
    {"generation", "lsystem.iterations"},
    {"gens", "lsystem.iterations"},
    {"iter", "lsystem.iterations"},
    {"iters", "lsystem.iterations"},
    {"level", "lsystem.iterations"},
    {"levels", "lsystem.iterations"},
    {"number of iterations", "lsystem.iterations"},
    {"recursion", "lsystem.iterations"},
    {"recursions", "lsystem.iterations"},
    {"recursion depth", "lsystem.iterations"},
    {"theta", "lsystem.angle"},
    {"turn angle", "lsystem.angle"},
    {"turning angle", "lsystem.angle"},
    {"branch angle", "lsystem.angle"},
    {"rotation angle", "lsystem.angle"},
    {"left angle", "lsystem.angle"},
    {"random seed", "seed"},
});

// A stored grammar may use these names for its own constants.
bool may_be_constant(const ParamSpec& param) {
    constexpr std::array<std::string_view, 4> kKeys{"species", "group", "lsystem.consider",
                                                    "lsystem.width_scale"};
    return std::ranges::count(kKeys, param.key) > 0;
}

const Param* param_named(std::string_view name, bool is_ambiguous) {
    const std::string own_key = fmt::format("lsystem.{}", name);
    const auto found = std::ranges::find_if(all_params(), [&](const Param& param) {
        return may_be_constant(param) == is_ambiguous && param.key != "lsystem.rules" &&
               (param.key == own_key || param.key == name ||
                (param.alias_source == AliasSource::treelib && !name.empty() &&
                 lower_case(param.alias) == name));
    });
    return found == all_params().end() ? nullptr : &*found;
}

// One letter wrong, or two swapped.
bool is_slip_for(std::string_view typed, std::string_view meant) {
    const std::size_t edits = edit_distance(typed, meant);
    return edits == 1 || (edits == 2 && std::ranges::is_permutation(typed, meant));
}

std::string_view without_unit(const Param& param, std::string_view text) {
    text = trimmed(text.substr(0, text.find("//")));
    if (text.ends_with(';') || text.ends_with(',')) text = trimmed(text.substr(0, text.size() - 1));
    if (param.unit != Unit::degrees) return text;
    // The second is what the book's own sign becomes when it is copied.
    for (const std::string_view unit : {"°", "◦", "º", "˚", "degrees", "deg"}) {
        if (text.ends_with(unit)) return trimmed(text.substr(0, text.size() - unit.size()));
    }
    return text;
}

}  // namespace

const Param* lsys_setting(std::string_view name) {
    return param_named(name == "ω" ? "axiom" : name == "δ" ? "angle" : name, false);
}

const Param* lsys_synonym(std::string_view name) {
    const auto* const found = std::ranges::find(kSynonyms, name, &Synonym::name);
    return found == kSynonyms.end() ? param_named(name, true) : &param_at(found->key);
}

const Param* lsys_guess(std::string_view name) {
    const auto* const found = std::ranges::find(kGuesses, name, &Synonym::name);
    return found == kGuesses.end() ? nullptr : &param_at(found->key);
}

const Param* any_lsys_setting(std::string_view name) {
    for (const auto find : {lsys_setting, lsys_synonym, lsys_guess}) {
        if (const Param* param = find(name)) return param;
    }
    return nullptr;
}

bool is_lsys_decoration(std::string_view name) {
    constexpr std::array<std::string_view, 5> kNames{"variables", "constants", "alphabet",
                                                     "lsystem", "endlsystem"};
    return std::ranges::count(kNames, name) > 0;
}

bool could_name_setting(std::string_view name) {
    constexpr std::size_t kLongest = 40;
    const auto is_letter = [](char sign) {
        return (sign >= 'a' && sign <= 'z') || static_cast<unsigned char>(sign) > '~';
    };
    // It may end in a unit, as "step length (px)" does.
    const std::string_view words = name.substr(0, name.find(" ("));
    return !words.empty() && name.size() <= kLongest && is_letter(words[0]) &&
           !lsystem::has_arrow(name) && std::ranges::all_of(words, [&](char sign) {
               return is_letter(sign) ||
                      std::string_view("0123456789 _.'-").find(sign) != std::string_view::npos;
           });
}

const Param* misspelt_setting(std::string_view name) {
    // A shorter word is too often one letter from another, and "angle2" is a second angle.
    constexpr std::size_t kShortest = 5;
    if (name.size() < kShortest - 1 || (name.back() >= '0' && name.back() <= '9')) return nullptr;
    const auto found = std::ranges::find_if(all_params(), [&](const Param& param) {
        const std::string_view key = param.key;
        const std::string_view own = key.substr(key.find('.') + 1);
        if (name.find('.') != std::string_view::npos) return is_slip_for(name, key);
        return key.starts_with("lsystem.") && !may_be_constant(param) && own != "rules" &&
               own.size() >= kShortest && is_slip_for(name, own);
    });
    return found == all_params().end() ? nullptr : &*found;
}

Result<Value> lsys_value(const Param& param, std::string_view text, const Path& holder,
                         lsystem::Grammar& grammar) {
    if (param.key == "generator") return fail("a grammar cannot choose another generator");
    if (param.type == Type::file && !text.empty())
        return Value(file_named_in(holder, std::string(text)).string());
    if (param.type != Type::number && param.type != Type::integer) return parse_value(param, text);
    text = without_unit(param, text);
    Result<Value> plain = parse_value(param, text);
    if (plain) return plain;
    const auto expression = lsystem::Expression::parse_whole({text, 0}, {{}, grammar.constants});
    if (!expression) return plain;
    Key draws = 0;
    const float number = expression->value({}, draws);
    return draws == 0 ? parse_value(param, fmt::format("{}", number)) : plain;
}

}  // namespace tw
