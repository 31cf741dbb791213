// The rows of the L-system generator. Their keys are also the settings of a .lsys file.
#include "core/document/generators/registry.h"
#include "core/document/grammar/grammar.h"

namespace tw {
namespace {

enum class Argument { any, without, with };

// Whether the grammar writes any of the symbols.
// One that cannot be read is given the benefit of the doubt.
bool writes(const Document& document, std::string_view symbols, Argument argument) {
    Result<lsystem::Grammar> grammar = lsystem::parse_rules(document.lsystem.rules);
    if (!grammar) return true;
    const auto axiom = lsystem::parse_axiom({document.lsystem.axiom, 1}, *grammar);
    const auto holds = [&](const std::vector<lsystem::Template>& word) {
        return std::ranges::any_of(word, [&](const lsystem::Template& module) {
            return symbols.find(lsystem::command_of(module.symbol)) != std::string_view::npos &&
                   argument != (module.arguments.empty() ? Argument::with : Argument::without);
        });
    };
    return !axiom || holds(*axiom) ||
           std::ranges::any_of(grammar->rules, holds, &lsystem::Rule::successor);
}

const char* without_bare_turns(const Document& document, int /*index*/) {
    return writes(document, document.lsystem.letter_commands ? R"(+-&^/\LR)" : R"(+-&^/\)",
                  Argument::without)
               ? nullptr
               : "Every turn in the grammar has an angle of its own.";
}

const char* without_bare_steps(const Document& document, int /*index*/) {
    return writes(document, document.lsystem.letter_commands ? "FfD" : "Ff", Argument::without)
               ? nullptr
               : "Every step in the grammar has a length of its own.";
}

}  // namespace

// clang-format off
void add_lsystem_rows(Table& table) {
    Group<LSystem> group{"lsystem.", MemberOf<&Document::lsystem>(), stage::kSkeleton};
    add_rows(table, group, {
        {.key = "iterations", .label = "Iterations", .field = &LSystem::iterations, .range = {0, 1000}, .slider = {0, 30},
         .help = "How many times the rules are applied."},
        {.key = "axiom", .label = "Axiom", .field = &LSystem::axiom,
         .help = "The word that rewriting starts from."},
        {.key = "rules", .label = "Rules", .field = &LSystem::rules,
         .help = "Rules such as A -> F[+A]A, constants such as ratio = 0.8, and # comments, one a line."},

        {.key = "angle", .traits = trait::kMutates, .label = "Angle", .field = &LSystem::angle, .range = {-360, 360}, .slider = {0, 120}, .unit = Unit::degrees, .idle = without_bare_turns,
         .help = "How far a turn, pitch or roll goes when it has no argument."},
        {.key = "step", .label = "Step", .field = &LSystem::step, .range = {0.0001, 1000}, .slider = {0.01, 2}, .unit = Unit::metres, .idle = without_bare_steps,
         .help = "How far F, D and f go when they have no argument."},
        {.key = "scale", .label = "Scale", .field = &LSystem::scale, .range = {0.0001, 1000}, .slider = {0.05, 3}, .unit = Unit::times,
         .help = "Multiplies every length and width."},
        {.key = "elasticity", .traits = trait::kMutates, .label = "Bend", .field = &LSystem::elasticity, .range = {-2, 2}, .slider = {-0.5, 0.5},
         .help = "How far the turtle turns towards the tropism after each segment."},
        {.key = "tropism", .label = "Towards", .field = &LSystem::tropism, .range = {-10, 10}, .slider = {-1, 1},
         .idle = [](const Document& d, int) { return d.lsystem.elasticity == 0 ? "Bend is 0." : nullptr; },
         .help = "The tropism: gravity, light or a steady wind. Y is up."},

        {.key = "letter_commands", .label = "D, L and R act", .field = &LSystem::letter_commands,
         .idle = [](const Document& d, int) { return writes(d, "DLR", Argument::any) ? nullptr : "The grammar has none of them."; },
         .help = "D draws, and L and R roll. Turn it off for a grammar that uses them as plain names."},
        {.key = "ignore", .label = "Context skips", .field = &LSystem::ignore,
         .help = "Symbols that are passed over when a rule's context is matched, such as +-F."},
        {.key = "consider", .label = "Context sees", .field = &LSystem::consider,
         .help = "Unless it is empty, the only symbols that are not passed over when a rule's context is matched."},

        {.key = "thickness", .traits = trait::kMutates, .label = "Thickness", .field = &LSystem::thickness, .range = {0.0001, 1}, .slider = {0.002, 0.06},
         .help = "The trunk's radius as a share of the tree's size, where the grammar sets no width."},
        {.key = "pipe_exponent", .label = "Limb strength", .field = &LSystem::pipe_exponent, .range = {1, 10}, .slider = {1.5, 4},
         .help = "The pipe model's exponent. At 2, a stem's section is the sum of its branches'; more thickens them."},
        {.key = "width_decay", .label = "Narrowing", .field = &LSystem::width_decay, .range = {0.01, 1}, .unit = Unit::times,
         .idle = [](const Document& d, int) { return writes(d, "!", Argument::without) ? nullptr : "The grammar has no such !."; },
         .help = "What ! does to the width when it has no argument."},
        {.key = "width_scale", .label = "Width scale", .field = &LSystem::width_scale, .range = {0.00001, 1000}, .slider = {0.01, 2}, .unit = Unit::times,
         .idle = [](const Document& d, int) { return writes(d, "!", Argument::with) ? nullptr : "The grammar sets no width."; },
         .help = "Multiplies the widths that ! sets, and leaves the lengths alone."},
        {.key = "flare", .label = "Root flare", .field = &LSystem::flare, .range = {0, 5}, .slider = {0, 2},
         .help = "How much wider a trunk is at the ground."},
    });
    group.idle = [](const Document& d, int) { return writes(d, "~", Argument::any) ? nullptr : "The grammar has no ~."; };
    add_rows(table, group, {
        {.key = "leaf_size", .traits = trait::kPlainLeaves, .label = "Length", .field = &LSystem::leaf_size, .range = {0.0001, 100}, .slider = {0.02, 1.5}, .unit = Unit::metres,
         .help = "The length of the leaf that ~ places. Its argument multiplies this."},
        {.key = "leaf_width", .traits = trait::kPlainLeaves | trait::kLeafWidth, .label = "Width", .field = &LSystem::leaf_width, .range = {0.01, 10}, .slider = {0.1, 1.5}, .unit = Unit::times,
         .help = "A leaf's width as a share of its length."},
    });
}
// clang-format on

}  // namespace tw
