#include "core/document/generators/registry.h"

#include "core/document/grammar/grammar.h"

namespace tw {
namespace {

void mutate_constants(Document& document, const Mutator& factor) {
    constexpr float kSpread = 0.35F;
    std::string& rules = document.lsystem.rules;
    const auto grammar = lsystem::parse_rules(rules);
    // From the last, so that the places of the earlier ones hold.
    for (std::size_t i = grammar ? grammar->constants.size() : 0; i-- > 0;) {
        const lsystem::Constant& constant = grammar->constants[i];
        // A ratio near 1 is applied over and over, so it is its distance from 1 that varies.
        const float pivot = constant.value > 0.5F && constant.value < 1.5F ? 1 : 0;
        if (constant.length > 0)
            rules = lsystem::with_constant(rules, constant,
                                           pivot + (constant.value - pivot) * factor(kSpread));
    }
}

}  // namespace

GeneratorDescriptor lsystem_descriptor() {
    using namespace essential_help;
    // clang-format off
    return {
        .name = "lsystem", .label = "L-system", .summary = "Write the tree as a grammar.",
        .add_rows = add_lsystem_rows,
        .size_keys = {"lsystem.scale"},
        .starter = "monopodial_tree", .first_keys = {"lsystem.iterations"},
        .essentials = {
            {"Spread", "How wide the branches open.", "lsystem.angle", {0, 90}},
            {"Thickness", kThickness, "lsystem.thickness", {0.002, 0.062}},
            {"Leaf size", "Larger leaves fill the crown.", "lsystem.leaf_size", {0.02, 2}},
            {"Bend", "How far every stem leans towards the grammar's tropism.", "lsystem.elasticity", {-0.25, 0.25}},
        },
        .hint = "A grammar decides most of its own form. Its rules and their constants are on the Tree page.",
        .size_leaps = true,
        .scales_leaves = true,
        .mutate = mutate_constants,
    };
    // clang-format on
}

}  // namespace tw
