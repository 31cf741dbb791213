#include "core/document/generators/registry.h"

namespace tw {
namespace {

std::string weber_penn_level_role(const Document& document, int level) {
    const WeberPenn& tree = document.weber_penn;
    const bool reused =
        level == WeberPenn::kLevelSets - 1 && tree.level_count > WeberPenn::kLevelSets;
    if (reused)
        return fmt::format("Levels {} to {} all use these settings.", level, tree.level_count - 1);
    if (level == tree.level_count && document.has_plain_leaves())
        return "This level is the leaves: only its angles count.";
    if (level >= tree.level_count) return "Unused. Raise Levels on the Tree page to reach it.";
    return level == 1 ? "All the main branches, which grow on the trunk."
                      : fmt::format("All the stems that grow on level {}.", level - 1);
}

}  // namespace

GeneratorDescriptor weber_penn_descriptor() {
    using namespace essential_help;
    // clang-format off
    return {
        .name = "weber_penn", .label = "Weber–Penn", .summary = "Set each level of branches directly.",
        .add_rows = add_weber_penn_rows,
        .size_keys = {"weber_penn.scale", "weber_penn.scale_variation"},
        .starter = "paper_black_oak", .first_keys = {"weber_penn.shape"},
        .essentials = {
            {"Crown width", kWidth, "crown.width", kWidths},
            {"Bare trunk", kBareTrunk, "crown.lift", {-1, 1}},
            {"Density", kDensity, "crown.density", kDensities},
            {"Gnarl", kGnarl, "wood.elbows", {0, 3}},
            {"Droop", kDroop, "crown.droop", {-1, 1}},
            {"Thickness", kThickness, "weber_penn.ratio", {0.002, 0.082}},
        },
        .is_unbranched = [](const Document& document) { return document.weber_penn.level_count == 1; },
        .level_role = weber_penn_level_role,
    };
    // clang-format on
}

}  // namespace tw
