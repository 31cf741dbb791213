// The figures of a tree's branching and cover, the fitting of a species, and steady sliders.
#include "core/pipeline/fit.h"
#include <unordered_map>
#include "core/base/params/values.h"
#include "core/document/explore/essentials.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "core/structure/branching.h"
#include "core/tree/cover.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

const Figure* figure_named(std::string_view name) {
    return &*std::ranges::find(all_figures(), name, &Figure::name);
}

TEST(Figures, OfAPoleWithATwigAtEachMetre) {
    CentreLines lines{{Vec3(0)}};
    for (int metre = 1; metre <= 100; ++metre) {
        const std::size_t below = lines.points.size() - 1;
        const Vec3 place = kUp * static_cast<float>(metre);
        lines.points.insert(lines.points.end(), {place - kUp + Vec3(1, 0, 0), place});
        lines.edges.insert(lines.edges.end(), {{below, below + 1}, {below, below + 2}});
    }
    // Limbs carry over 1 m and under 40. So they are the top 19 m but the last, with 19 forks. At
    // the last two, the twig is over 0.3 of the 1 m and the 3 m that are left.
    const Branching found = branching_of(lines);
    EXPECT_NEAR(found.even_forks, 2. / 19, 1e-4);
    EXPECT_NEAR(found.forks_a_height, 100, 1e-2);
    EXPECT_NEAR(found.path_fraction, (5050. + 100) / 101 / 100, 1e-4);
}

TEST(Figures, MoreLeavesHaveMoreAreaAndHideMoreSky) {
    const TreePtr few = built(sapling({"Leaves=10"}), BuildGoal::materials);
    const TreePtr many = built(sapling({"Leaves=40"}), BuildGoal::materials);
    EXPECT_NEAR(leaf_area_of(*many) / leaf_area_of(*few),
                static_cast<double>(many->leaf_count()) / static_cast<double>(few->leaf_count()),
                0.1);
    EXPECT_LT(sky_through(*many), 0.9F * sky_through(*few));
}

TEST(Fit, BringsAFigureWithinItsRangeOnSeedsThatItHasNotSeen) {
    const Document start = sapling(
        {"generator=growth", "growth.architecture=on", "growth.age=20", "growth.mature_height=12"});
    const std::array targets{FitTarget{figure_named("height"), {12, 15}}};
    ASSERT_LT(must(fit_species(start, targets, {})).found[0].max, 12);
    const Fit fit = must(fit_species(start, targets, std::array{param_at("growth.mature_height")}));
    EXPECT_GT(fit.found[0].min, 12);
    EXPECT_LT(fit.found[0].max, 15);
}

TEST(Fit, LeavesATreeThatAlreadyFitsAsItIs) {
    const std::array targets{FitTarget{figure_named("height"), {1, 100}}};
    EXPECT_EQ(
        changed_stages(must(fit_species(sapling(), targets, usual_unknowns(sapling()))).document,
                       sapling()),
        0);
}

TEST(Fit, TheBroadleavesBranchAsScannedOnesDo) {
    for (const Preset& entry : built_in_presets()) {
        if (entry.document.group != PlantGroup::broadleaf || entry.document.layers.empty() ||
            entry.id == "dead_tree")
            continue;
        const TreePtr tree = built(entry.document);
        for (const Figure& figure : all_figures()) {
            if (!figure.scanned) continue;
            EXPECT_THAT(figure.of(*tree),
                        AllOf(testing::Ge(figure.scanned->min), testing::Le(figure.scanned->max)))
                << figure.name << " of " << entry.id;
        }
    }
}

// The median distance that the tips of the hundred longest stems have moved, in tree heights.
float movement_between(const Skeleton& before, const Skeleton& after) {
    const auto tip_of = [](const Skeleton& tree, const Stem& stem) {
        return tree.nodes_of(stem).back().position;
    };
    std::unordered_map<Key, Vec3> places;
    for (const Stem& stem : after.stems) places[stem.key] = tip_of(after, stem);
    std::vector<Stem> limbs(before.stems.begin(), before.stems.end());
    std::ranges::stable_sort(limbs, std::greater(), &Stem::length);
    limbs.resize(std::min<std::size_t>(limbs.size(), 100));
    std::vector<float> moves;
    moves.reserve(limbs.size());
    for (const Stem& limb : limbs)
        moves.push_back(places.contains(limb.key)
                            ? glm::distance(places[limb.key], tip_of(before, limb))
                            : kHuge);
    std::ranges::sort(moves);
    return moves[moves.size() / 2] / before.bounds.upper.y;
}

TEST(Essentials, OnePointMovesNoPresetsLimbsFar) {
    for (const Preset& entry : built_in_presets()) {
        Builder builder({.goal = BuildGoal::geometry, .leaves = false});
        const TreePtr before = must(builder.build(entry.document));
        for (const Essential& essential : descriptor_of(entry.document.generator).essentials) {
            if (why_idle(essential, entry.document) != nullptr) continue;
            const TreePtr after = must(builder.build(
                at_percent(essential, entry.document, percent_in(essential, entry.document) + 1)));
            EXPECT_LT(movement_between(*before->skeleton, *after->skeleton),
                      essential.label == "Density" ? 0.003F : 0.01F)
                << essential.label << " of " << entry.id;
        }
    }
}

TEST(Essentials, DensityAddsAndTakesTwigsInProportion) {
    const auto length_at = [](const char* density) {
        const TreePtr tree = built(preset("sugar_maple", {density}));
        float length = 0;
        for (const Stem& stem : tree->skeleton->stems) length += stem.length;
        return length;
    };
    const float usual = length_at("crown.density=1");
    EXPECT_NEAR(length_at("crown.density=0.5") / usual, 0.62, 0.12);
    EXPECT_NEAR(length_at("crown.density=2") / usual, 1.65, 0.25);
}

}  // namespace
}  // namespace tw::test
