// The chain of levels: budgets, structure and distances.

#include "core/base/geometry/flat_part.h"
#include "core/base/jobs.h"
#include "core/files/trees/library.h"
#include "core/lod/chain.h"
#include "core/lod/degradation.h"
#include "core/pipeline/chain_worker.h"
#include "core/scene/layouts.h"
#include "core/scene/lod_select.h"
#include "tests/support/trees.h"
#include "tests/support/waiting.h"

namespace tw::test {
namespace {

TreePtr planned(const Document& document) {
    return with_chain(*built(document, BuildGoal::lighting), {.only_lod = 0});
}

TEST(Lod, EveryPresetStaysWithinEachBudgetAndUsesMostOfIt) {
    for (const Preset& species : built_in_presets()) {
        for (const char* season : {"season=0.4", "season=1"}) {
            const TreePtr tree = planned(
                with(species.document, {season, "lod.budgets=20000,3000,400", "leaf.resolution=64",
                                        "bark.resolution=32", "wood.texture_size=128"}));
            const std::vector<Lod>& lods = tree->geometry.lods;
            for (std::size_t level = 1; const std::size_t budget : budgets_of(tree->document)) {
                const std::size_t count = lods.at(level++).triangle_count();
                EXPECT_LE(count, budget) << species.id << season;
                EXPECT_GE(count, std::min(budget, lods[0].triangle_count()) * 3 / 4)
                    << species.id << season;
            }
        }
    }
}

TEST(Lod, CardsOfTwigsAloneAreNotLitAsLeaves) {
    for (const auto& [season, is_leafy] : {std::pair{"season=0.4", true}, {"season=0.99", false}}) {
        const TreePtr tree = chained(preset("black_oak", {season, "wood.fused=false"}));
        ASSERT_GT(tree->leaf_count(), 0);
        for (const int level : {1, billboard_lod(tree->document)})
            EXPECT_EQ(
                tree->material(tree->geometry.lod(level).parts.back()).leaf_optics.has_value(),
                is_leafy);
    }
}

TEST(Lod, BakingChangesNoCountAndGivesTheSameBytesOnAnyThreadCount) {
    std::set<std::size_t> hashes;
    for (const int threads : {1, 3}) {
        const ThreadLimit limit(threads);
        const TreePtr tree = chained(sapling());
        for (int level = 0; level < tree->geometry.lod_count(); ++level) {
            EXPECT_EQ(faults_of(tree->geometry.lod(level)), "");
            EXPECT_EQ(tree->geometry.lod(level).triangle_count(),
                      planned(tree->document)->geometry.lod(level).triangle_count());
        }
        hashes.insert(hash_of(tree->geometry.lods[2]));
    }
    EXPECT_EQ(hashes.size(), 1);
}

TEST(Lod, FilesKeepToTheBudgetWhenLeavesFaceTheCamera) {
    std::size_t written = 0;
    const TreePtr tree = planned(sapling({"leaf.form=camera_facing", "lod.budgets=4000"}));
    for (const Part& part : tree->geometry.lods[1].parts)
        written += FlatPart(part).triangle_count();
    EXPECT_NEAR(written, 3990, 10);
}

TEST(Lod, DensityScalesTrianglesByItsSquare) {
    const TreePtr tree = planned(preset("paper_quaking_aspen", {"TL_LOD=0.5"}));
    EXPECT_NEAR(tree->geometry.lods[1].triangle_count(), 4975, 25);
    EXPECT_LT(tree->geometry.lods[0].triangle_count(),
              planned(preset("paper_quaking_aspen"))->geometry.lods[0].triangle_count());
}

TEST(Lod, NoKeptStemHasLostItsParent) {
    const TreePtr tree = planned(preset("paper_black_oak"));
    for (const Lod& lod : tree->geometry.lods) {
        std::set<std::uint32_t> kept{kNoStem};
        for (const Part& part : lod.parts) {
            if (part.is_foliage()) continue;
            for (const Vertex& vertex : part.mesh->vertices)
                kept.insert(anchor_stem(vertex.anchor));
        }
        for (const std::uint32_t stem : kept)
            ASSERT_TRUE(stem == kNoStem || kept.contains(tree->skeleton->stems[stem].parent));
    }
}

TEST(Lod, ALevelTakesOverEveryFourRadiiAfterAFade) {
    const TreePtr tree = planned(sapling());
    const Geometry& geometry = tree->geometry;
    const RenderSettings settings{.lod_falloff = 2, .lod_fade = 0.2F};
    const auto at = [&](float radii) {
        const LodBlend blend = lod_at(geometry, settings, radii * geometry.radius);
        return static_cast<float>(blend.lod) + blend.fade;
    };
    EXPECT_EQ(at(6), 0);
    EXPECT_NEAR(at(7.2F), 0.5, 1e-4);
    EXPECT_EQ(at(8.1F), 1);
    EXPECT_EQ(at(1000), geometry.lod_count() - 1);
}

TEST(Lod, AStoppedChainGivesNothingAndTheWorkerGivesTheNewest) {
    std::stop_source stop;
    stop.request_stop();
    const TreePtr first = built(sapling(), BuildGoal::lighting);
    EXPECT_EQ(with_chain(*first, {.stop = stop.get_token()}), nullptr);

    ChainWorker worker;
    worker.request(first, {}, 1);
    worker.request(built(sapling({"seed=8"}), BuildGoal::lighting), {}, 2);
    wait_until_idle(worker);
    const std::vector<TreePtr> trees = must(worker.take().value_or(Error{"nothing"}));
    ASSERT_EQ(trees.size(), 2);
    EXPECT_EQ(trees[1]->document.seed, 9);
    EXPECT_NE(trees[0]->geometry.billboards, nullptr);
}

TEST(Geometry, HasBillboardsAndBones) {
    const TreePtr tree = planned(sapling({"lod.bones=12"}));
    const Geometry& geometry = tree->geometry;
    EXPECT_NEAR(unpack(geometry.billboards->vertical[4].mesh->vertices[0].normal).x, 1, 1e-4);
    EXPECT_NEAR(unpack(geometry.billboards->horizontal.mesh->vertices[0].normal).y, 1, 1e-4);

    const Rig& rig = *geometry.lods[1].rig;
    ASSERT_EQ(rig.bones.size(), 12);
    EXPECT_EQ(geometry.lods[2].rig->bones.size(), 6);
    for (int bone = 0; bone < 12; ++bone) EXPECT_LT(rig.bones[bone].parent, bone);
    for (const Placement& leaf : tree->skeleton->leaves) ASSERT_GE(rig.bone_of(leaf.anchor), 0);
    EXPECT_EQ(planned(sapling({"lod.bones=0"}))->geometry.lods[1].rig, nullptr);
}

TEST(Forest, ALargerOneHoldsTheSmallerAndUsesEverySeed) {
    const std::vector<TreePtr> kinds(3, built(sapling()));
    const std::vector<Planting> small = forest_of(kinds, {.count = 100});
    std::size_t count = 0;
    for (std::size_t i = 0; const Planting& planting : forest_of(kinds, {.count = 100000})) {
        const std::vector<Transform>& few = *small[i++].transforms;
        EXPECT_EQ((*planting.transforms)[few.size() - 1].position, few.back().position);
        count += planting.transforms->size();
    }
    EXPECT_EQ(count, 100000);
}

TEST(Degradation, FollowsTheWorkedExamples) {
    const float range = calibrated_range(100, 500, 36);
    const Degradation shares = degradation_at(range, {});
    EXPECT_FLOAT_EQ(range, 120);
    EXPECT_NEAR(shares.stem_lines[1], 0.932536, 1e-5);
    EXPECT_NEAR(shares.stem_lines[2], 0.450807, 1e-5);
    EXPECT_NEAR(shares.leaf_polygons, 0.533333, 1e-5);
    std::array<int, 10> drawn{};
    for (std::size_t item = 0; item < 160; ++item)
        drawn[item / 16] += is_drawn(item, 160, 16, 5.25F / 16) ? 1 : 0;
    EXPECT_THAT(drawn, ElementsAre(6, 6, 6, 5, 5, 5, 5, 5, 5, 5));
}

// The paper's aspen in summer. Its own formula gives 720 for the trunk at 600 m, where it prints
// 760.
TEST(Degradation, GivesThePapersTable) {
    const std::array<float, 8> full{1440, 36, 960, 240, 17736, 5912, 53248, 13312};
    const std::vector<std::pair<float, std::array<float, 8>>> table{
        {5, {1440, 0, 960, 240, 17736, 5912, 53248, 13312}},
        {30, {1440, 0, 960, 240, 14580, 5912, 53248, 13312}},
        {60, {1440, 0, 960, 240, 0, 5363, 49800, 13312}},
        {120, {1440, 36, 0, 223, 0, 2648, 28200, 13312}},
        {240, {1440, 36, 0, 153, 0, 0, 0, 11944}},
        {600, {720, 36, 0, 35, 0, 0, 0, 1664}},
        {1200, {0, 36, 0, 0, 0, 0, 0, 1664}},
    };
    for (const auto& [range, counts] : table) {
        const auto [polygons, lines, leaf_polygons, leaf_points] = degradation_at(range, {});
        const std::array shares{polygons[0], lines[0], polygons[1],   lines[1],
                                polygons[2], lines[2], leaf_polygons, leaf_points};
        for (std::size_t i = 0; i < full.size(); ++i)
            EXPECT_NEAR(shares[i] * full[i], counts[i], 0.03 * counts[i])
                << range << " m, row " << i;
    }
}

TEST(Degradation, LeavesOnlyLinesAndPointsFarOff) {
    const TreePtr tree = built(sapling());
    EXPECT_EQ(degraded(*tree, degradation_at(5, {})).triangle_count(),
              tree->geometry.lods[0].triangle_count());
    const Lod far = degraded(*tree, degradation_at(1200, {}));
    EXPECT_EQ(far.triangle_count(), 0);
    EXPECT_EQ(far.parts.back().mesh->index_count(), 2 * (tree->skeleton->stems[0].node_count - 1));
}

}  // namespace
}  // namespace tw::test
