#include "core/structure/weber_penn/advice.h"

#include <cmath>

namespace tw::weber_penn {

void advise_on_variations(const WeberPenn& tree, Warnings& warnings) {
    const auto check = [&](const std::string& alias, const std::string& key, float value,
                           float variation, std::string_view outcome) {
        if (std::abs(variation) <= value) return;
        warnings.push_back(
            fmt::format("{0}V ({1}_variation) is {2}, which is more than {0} ({1}), {3}. The sum "
                        "can fall below "
                        "zero, so {4}",
                        alias, key, variation, value, outcome));
    };
    constexpr std::string_view kStub = "some seeds give a stub";
    check("Scale", "weber_penn.scale", tree.scale, tree.scale_v, kStub);
    check("ZScale", "weber_penn.z_scale", tree.z_scale, tree.z_scale_v,
          "some seeds give a flat tree");
    if (!tree.arbaro_mode)
        check("0Scale", "weber_penn.trunk_scale", tree.trunk_scale, tree.trunk_scale_v,
              "some seeds give a trunk as thin as a thread");
    for (int level = 0; level < std::min(tree.level_count, WeberPenn::kLevelSets); ++level) {
        check(fmt::format("{}Length", level), fmt::format("weber_penn.levels.{}.length", level),
              tree.levels[level].length, tree.levels[level].length_v,
              level == 0 ? kStub : "some stems lose their branches");
    }
}

}  // namespace tw::weber_penn
