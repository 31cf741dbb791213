// A generator's control is dimmed when, and only when, it has no effect.
#include "core/base/params/values.h"
#include "core/document/explore/essentials.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// 0 if it is refused.
std::size_t hash_of_tree(const Document& document) {
    const Result<TreePtr> tree = build_tree(document, {.goal = BuildGoal::geometry});
    return tree ? hash_of(*(*tree)->skeleton) ^ hash_of((*tree)->geometry.lods[0]) : 0;
}

bool has_effect(const Param& param, const Document& document) {
    const std::size_t before = hash_of_tree(document);
    const Value own = effective_value(param, document);
    return std::ranges::any_of(std::array{0.13, -0.13, 0.6, -2., 1.}, [&](double share) {
        const auto step = static_cast<float>(share * (param.slider.max - param.slider.min));
        Document changed = document;
        param.set(changed, param.type == Type::flag ? Value(!std::get<bool>(own))
                           : param.type == Type::choice
                               ? Value(std::get<int>(own) == 0 ? 1 : 0)
                               : nearest_allowed(param, as_number(own) + step));
        return hash_of_tree(changed) != before;
    });
}

TEST(Idle, DimmedMeansNoEffectAndNoEffectMeansDimmed) {
    for (const Document& document :
         {sapling(), preset("coconut_palm"),
          preset("norway_spruce", {"1Branches=20", "leaf.blades=3"}),
          preset("grown_tree", {"TL_AGE=25"}),
          preset("japanese_maple", {"TL_AGE=70", "growth.segment_length=0.6"}),
          preset("lsystem_plant"), preset("monopodial_tree", {"lsystem.iterations=6"})}) {
        for (const Param& param : all_params()) {
            if (param.generator != document.generator || param.stages != stage::kSkeleton ||
                param.type == Type::text || param.type == Type::vector)
                continue;
            EXPECT_EQ(has_effect(param, document), param.why_idle(document) == nullptr)
                << param.key << " in " << document.name;
        }
    }
}

TEST(Idle, EveryEssentialThatIsLitChangesEveryPreset) {
    for (const Preset& species : built_in_presets()) {
        const std::size_t before = hash_of_tree(species.document);
        for (const Essential& essential : descriptor_of(species.document.generator).essentials) {
            if (why_idle(essential, species.document) != nullptr) continue;
            const float percent = percent_in(essential, species.document);
            const std::size_t after = hash_of_tree(
                at_percent(essential, species.document, percent + (percent > 50 ? -15.F : 15.F)));
            EXPECT_TRUE(after != 0 && after != before) << essential.label << " of " << species.id;
        }
    }
}

}  // namespace
}  // namespace tw::test
