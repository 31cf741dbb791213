// Whole Weber-Penn trees: their counts, their features and their randomness.
#include "core/base/jobs.h"
#include "core/structure/measure.h"
#include "core/structure/weber_penn/equations.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Figures figures_of(const Document& document) {
    return measure(*built(document)->skeleton);
}

// Arbaro 1.9.9's means for the paper's table.
TEST(WeberPenn, ThePapersSpeciesHaveArbarosCounts) {
    struct Species {
        const char* id;
        std::vector<double> stems;
        double leaves;
        double height;
    };
    for (const Species& species :
         {Species{"paper_quaking_aspen", {1, 50, 1173.5}, 22032, 1.169},
          {"paper_black_tupelo", {1, 50, 975.4, 8282}, 37211, 1.157},
          {"paper_black_oak", {23, 200, 4388}, 73141, 1.154},
          {"paper_weeping_willow", {5, 400, 1348, 51949}, 584515, 0.917}}) {
        SCOPED_TRACE(species.id);
        constexpr int kSeeds = 6;
        std::vector<double> stems(species.stems.size());
        double leaves = 0;
        double height = 0;
        for (int seed = 1; seed <= kSeeds; ++seed) {
            const TreePtr tree = built(preset(species.id, {fmt::format("seed={}", seed)}));
            const Figures figures = measure(*tree->skeleton);
            ASSERT_EQ(figures.levels.size(), stems.size());
            for (std::size_t i = 0; i < stems.size(); ++i)
                stems[i] += static_cast<double>(figures.levels[i].stems) / kSeeds;
            leaves += static_cast<double>(tree->leaf_count()) / kSeeds;
            height += figures.height / tree->skeleton->scale / kSeeds;
        }
        for (std::size_t i = 0; i < stems.size(); ++i)
            EXPECT_NEAR(stems[i] / species.stems[i], 1, 0.07) << "level " << i;
        EXPECT_NEAR(leaves / species.leaves, 1, 0.07);
        EXPECT_NEAR(height / species.height, 1, 0.07);
    }
}

TEST(WeberPenn, TheSameSeedGivesTheSameBytesOnAnyThreadCount) {
    for (const char* id : {"paper_black_oak", "paper_weeping_willow"}) {
        std::set<std::size_t> hashes;
        for (const int threads : {1, 2, 5}) {
            const ThreadLimit limit(threads);
            const TreePtr tree = built(preset(id));
            hashes.insert(hash_of(*tree->skeleton) ^ hash_of(tree->geometry.lods[0]));
        }
        EXPECT_EQ(hashes.size(), 1) << id;
    }
    EXPECT_NE(hash_of(*built(sapling({"seed=2"}))->skeleton), hash_of(*built(sapling())->skeleton));
}

TEST(WeberPenn, ALeafSettingMovesNoBranch) {
    const std::size_t before = hash_of_stems(*built(preset("paper_black_oak"))->skeleton);
    for (const char* setting : {"Leaves=26", "Leaves=-5", "Leaves=0", "LeafBend=1", "3Rotate=20"})
        EXPECT_EQ(hash_of_stems(*built(preset("paper_black_oak", {setting}))->skeleton), before)
            << setting;
}

TEST(WeberPenn, ATwigSettingMovesNoLimb) {
    const TreePtr before = built(preset("paper_black_oak"));
    for (const char* setting : {"2Branches=60", "2SegSplits=0.4", "2CurveV=80", "2Length=0.3"}) {
        const TreePtr after = built(preset("paper_black_oak", {setting}));
        EXPECT_EQ(hash_of_stems(*after->skeleton, 1), hash_of_stems(*before->skeleton, 1))
            << setting;
        EXPECT_NE(hash_of_stems(*after->skeleton), hash_of_stems(*before->skeleton)) << setting;
    }
}

TEST(WeberPenn, LevelsPastTheFourthReuseIt) {
    const Figures figures = figures_of(sapling({"Levels=6", "3Length=0.6"}));
    ASSERT_EQ(figures.levels.size(), 6);
    EXPECT_GT(figures.levels[5].stems, 2 * figures.levels[4].stems);
}

TEST(WeberPenn, PruningKeepsTipsInsideTheEnvelope) {
    const auto tips_outside = [](const char* ratio) {
        const TreePtr tree = built(sapling({ratio, "PruneWidth=0.2", "Levels=2", "1Branches=40"}));
        return std::ranges::count_if(tree->skeleton->stems, [&](const Stem& stem) {
            return stem.level == 1 && stem.length > 0.02F &&
                   !weber_penn::inside_envelope(tree->document.weber_penn, 5,
                                                tree->skeleton->nodes_of(stem).back().position);
        });
    };
    EXPECT_GT(tips_outside("PruneRatio=0"), 20);
    EXPECT_EQ(tips_outside("PruneRatio=1"), 0);
}

TEST(WeberPenn, ZScaleStretchesHeightAlone) {
    const Figures plain = figures_of(sapling());
    const Figures tall = figures_of(sapling({"ZScale=1.5"}));
    EXPECT_NEAR(tall.height, 1.5F * plain.height, 1e-4);
    EXPECT_FLOAT_EQ(tall.crown_width, plain.crown_width);
}

TEST(WeberPenn, SeveralTrunksStandApart) {
    const TreePtr tree = built(sapling({"0Branches=5", "0BranchDist=2"}));
    std::set<float> places;
    for (const Stem& stem : tree->skeleton->stems) {
        if (stem.parent != kNoStem) continue;
        const Vec3 foot = tree->skeleton->nodes_of(stem)[0].position;
        EXPECT_LE(glm::length(foot), 2);
        places.insert(foot.x);
    }
    EXPECT_EQ(places.size(), 5);
}

TEST(WeberPenn, NoSpacingGathersBranchesInWhorls) {
    const TreePtr tree =
        built(sapling({"Levels=2", "0CurveRes=5", "1Branches=40", "1BranchDist=0"}));
    std::set<float> heights;
    for (const Stem& stem : tree->skeleton->stems) {
        if (stem.level == 1) heights.insert(stem.attachment);
    }
    EXPECT_EQ(heights.size(), 4);
}

TEST(WeberPenn, AFanOfLeavesSitsAtTheTip) {
    const TreePtr tree = built(sapling({"Leaves=-7", "LeafDistrib=3"}));
    const Skeleton& skeleton = *tree->skeleton;
    EXPECT_EQ(skeleton.leaves.size(), 7 * measure(skeleton).levels[3].stems);
    for (const Placement& leaf : skeleton.leaves) {
        const Vec3 tip =
            skeleton.nodes_of(skeleton.stems[anchor_stem(leaf.anchor)]).back().position;
        ASSERT_LT(glm::distance(leaf.position, tip), 1e-4F);
    }
}

TEST(WeberPenn, AHelixWindsAboutItsAxis) {
    const Figures figures = figures_of(with({}, {"Levels=1", "0CurveRes=4", "0CurveV=-30"}));
    EXPECT_NEAR(figures.crown_width, 2 * 2.5F * std::tan(30 * kDegree) / kTau, 0.02);
}

TEST(WeberPenn, AnOversizedTreeIsRefusedWithTheLimitAndARemedy) {
    for (const Settings& settings : {Settings{"Leaves=5000"},
                                     {"2Branches=2000", "3Branches=2000"},
                                     {"0SegSplits=20", "0CurveRes=200"},
                                     {"Levels=9", "3Length=1"}}) {
        EXPECT_THAT(error_of(build_tree(preset("paper_weeping_willow", settings))),
                    AllOf(HasSubstr("too large"), HasSubstr(",000,000"), HasSubstr("Use fewer")));
    }
}

TEST(WeberPenn, TrunksPassOnTheirRoundingErrorSoThatRareForksHappen) {
    const TreePtr tree =
        built(with({}, {"Levels=1", "0Branches=3", "0CurveRes=4", "0SegSplits=0.089"}));
    EXPECT_EQ(tree->skeleton->stems.size(), 4);
}

TEST(WeberPenn, AHelixIsMeasuredAlongItsAxisAsArbarosStatisticsAre) {
    const TreePtr tree = built(with({}, {"Levels=1", "0CurveV=-40"}));
    EXPECT_NEAR(measure(*tree->skeleton).levels[0].length, 10, 1e-3);
}

}  // namespace
}  // namespace tw::test
