#include "core/document/generators/registry.h"

namespace tw {
namespace {

std::string growth_level_role(const Document& /*document*/, int level) {
    return level == Growth::kLevelSets - 1 ? "Overrides the Tree page for this level and deeper."
                                           : "Overrides the Tree page for this level.";
}

}  // namespace

GeneratorDescriptor growth_descriptor() {
    using namespace essential_help;
    // clang-format off
    return {
        .name = "growth", .label = "Growth", .summary = "Grow it year by year, competing for light.",
        .add_rows = add_growth_rows,
        .size_keys = {"growth.scale"},
        .starter = "grown_tree", .first_keys = {"growth.age"},
        .essentials = {
            {"Crown width", kWidth, "crown.width", kWidths},
            {"Bare trunk", kBareTrunk, "crown.lift", {-1, 1}},
            {"Leader", "From a spreading crown, like an oak's, to a spire, like a fir's.", "crown.spire", {-1, 1}},
            {"Density", kDensity, "crown.density", kDensities},
            {"Gnarl", kGnarl, "wood.elbows", {0, 3}},
            {"Droop", kDroop, "crown.droop", {-1, 1}},
            {"Thickness", kThickness, "growth.generation_radius", {0.002, 0.032}},
        },
        .age_key = "growth.age",
        .scales_leaves = true,
        .reads_leaf_rotation = true,
        .leaves_a_card = [](const Document& document) { return document.growth.batch_leaves; },
        .level_role = growth_level_role,
    };
    // clang-format on
}

}  // namespace tw
