// Foliage as blobs, tiers and clumps of cards.
#include "core/export/scene/build_scene.h"
#include "core/lod/chain.h"
#include "tests/support/gltf_file.h"
#include "tests/support/scratch.h"
#include "tests/support/surfaces.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Stylised, ThePresetsAreOneMaterialWithinFifteenHundredTriangles) {
    for (const char* id : {"stylised_tree", "low_poly_conifer"}) {
        EXPECT_THAT(built(preset(id))->geometry.lods[0].triangle_count(),
                    AllOf(testing::Le(1500), testing::Gt(1300)))
            << id;
        EXPECT_EQ(GltfFile(preset(id), {}).model.materials.size(), 1) << id;
    }
}

TEST(Stylised, AnyGeneratorKeepsToAnyBudgetInEveryStyle) {
    for (const char* id : {"paper_quaking_aspen", "grown_tree", "lsystem_bush", "coconut_palm"}) {
        for (const char* style : {"blobs", "tiers", "cards"}) {
            const Document document =
                preset(id, {fmt::format("style.foliage={}", style), "style.clumps=30",
                            "lod.budgets=700,60,20", "bark.resolution=32", "leaf.resolution=32"});
            const TreePtr tree = with_chain(*built(document, BuildGoal::lighting), {.only_lod = 0});
            for (int lod = 0; const std::size_t budget : {1500, 700, 60, 20}) {
                const Lod& detail = tree->geometry.lods[lod++];
                EXPECT_EQ(faults_of(detail), "") << id << style;
                EXPECT_EQ(detail.parts.at(0).kind, PartKind::wood) << id << style;
                EXPECT_THAT(detail.triangle_count(),
                            AllOf(testing::Le(budget), testing::Gt(budget / 3)))
                    << id << style;
            }
        }
    }
}

TEST(Stylised, BlobsAndTiersAreClosedAndFaceOutward) {
    for (const char* style : {"style.foliage=blobs", "style.foliage=tiers"}) {
        for (const char* triangles : {"style.triangles=150", "style.triangles=1500"}) {
            const TreePtr tree = built(sapling({style, triangles}));
            const Mesh& crown = *tree->geometry.lods[0].parts.back().mesh;
            EXPECT_EQ(unsound_edges(crown), 0) << style << triangles;
            EXPECT_GT(volume_of(crown), 0) << style << triangles;
        }
    }
}

TEST(Stylised, ASavedOneOpensWhole) {
    const Document stored = preset(source_path("tests/fixtures/format2_games.json").string());
    EXPECT_EQ(stored.style.low_colour, rgb(0x203050));
    EXPECT_EQ(stored.lod.card_corners, 6);
    EXPECT_EQ(stored.scene.aridity, 0.6F);
    const TreePtr tree = built(stored);
    EXPECT_EQ(std::ranges::count(tree->skeleton->stems, 3, &Stem::level), 17);
    EXPECT_EQ(tree->clumps.size(), 5);
    EXPECT_EQ(tree->geometry.lods[0].triangle_count(), 898);
}

TEST(Stylised, OnlyTheWoodThatIsThereHasColliders) {
    const TreePtr tree = built(preset("low_poly_conifer"), BuildGoal::materials);
    const ExportScene scene =
        build_export_scene(*tree, std::array{0}, Format::glb, {.collision = true});
    ASSERT_FALSE(scene.colliders.empty());
    for (const Collider& capsule : scene.colliders)
        EXPECT_LT(std::hypot(capsule.to.x, capsule.to.z), 0.6F);
}

TEST(Stylised, TheGradientCanMoveToTheVertices) {
    const GltfFile file(
        sapling({"style.foliage=blobs", "style.low_colour=#0000ff", "style.high_colour=#ff0000"}),
        {.vertex_colours = true});
    const auto points = file.attribute<Vec3>(file.leaves(), "POSITION");
    const auto colours = file.attribute<Vec3>(file.leaves(), "COLOR_0");
    const auto [low, high] =
        std::ranges::minmax_element(points, {}, [](Vec3 point) { return point.y; });
    EXPECT_GT(colours[low - points.begin()].z, 0.7F);
    EXPECT_GT(colours[high - points.begin()].x, 0.7F);
}

}  // namespace
}  // namespace tw::test
