// The artist's own shoots and fruit, and pictures on any layer.
#include "core/base/geometry/flat_part.h"
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// In centimetres and far from its origin: a twig 40 long, with two leaves of 8 by 8.
std::string write_shoot(const Scratch& folder) {
    folder.write("green.png", encode_png(Image(4, 4, {{0, 160, 0}, 255})));
    folder.write("my shoot.mtl",
                 "newmtl Twig\r\nKd 0.5 0 0\r\nnewmtl Leaf.001\r\nmap_Kd green.png\r\n");
    return folder.write("shoot.obj",
                        "mtllib my shoot.mtl\nv 99 10 0\nv 101 10 0\nv 100 50 0\n"
                        "v 100 20 0\nv 108 20 0\nv 108 28 0\nv 100 28 0\n"
                        "v 92 30 0\nv 100 30 0\nv 100 38 0\nv 92 38 0\n"
                        "usemtl Twig\nf 1 2 3\nusemtl Leaf.001\nf 4 5 6 7\nf 8 9 10 11\n");
}

Document with_own(const char* group, const Settings& settings = {}) {
    return with(with_group(sapling({"1Branches=4", "2Branches=3"}), ready(group)), settings);
}

TEST(OwnOrgan, AShootKeepsItsMaterialsStandsOnItsFootAndShedsOnlyItsLeaves) {
    const Scratch folder;
    const Document own = with_own("Leafy shoots", {"layers.0.mesh=" + write_shoot(folder)});
    const TreePtr tree = built(own, BuildGoal::materials);
    EXPECT_THAT(warnings_of(*tree), ElementsAre());
    ASSERT_EQ(specimen_of(*tree, 0).size(), 2);
    const Part leaves = specimen_of(*tree, 0)[0];
    const Part twig = specimen_of(*tree, 0)[1];
    EXPECT_EQ(leaves.blades, 2);
    EXPECT_NEAR(leaves.mesh->area(), 2 * 0.08 * 0.08, 1e-5);
    EXPECT_LT(glm::distance(twig.mesh->bounds().centre(), Vec3(0, 0, 0.2F)), 1e-4F);
    EXPECT_EQ(tree->material(leaves).name, "leaves");
    EXPECT_THAT(tree->material(twig).name, testing::EndsWith("twig_bark"));
    EXPECT_GT(mean_colour(*tree->material(leaves).colour).y, 0.2F);
    EXPECT_NEAR(mean_colour(*tree->material(twig).colour).x, 0.5F, 0.02F);

    const TreePtr bare = built(with(own, {"season=1"}));
    EXPECT_EQ(bare->leaf_count(), 0);
    EXPECT_TRUE(std::ranges::any_of(bare->geometry.lods[0].parts,
                                    [](const Part& part) { return part.forms != nullptr; }));
    must(export_tree(with(own, {"lod.texture_size=256", "lod.budgets=300"}), folder / "a.glb",
                     {.lod = std::nullopt, .one_file = true}));
    EXPECT_EQ(gltf_faults({folder / "a.glb"}), "");
}

TEST(OwnOrgan, AFruitHangsFromItsTop) {
    const Scratch folder;
    const std::string pear = folder.write("pear.obj", "v -1 0 0\nv 1 0 0\nv 0 4 0\nf 1 2 3\n");
    const TreePtr tree =
        built(with_own("Fruit", {"fruit.lasts=on", "fruit.length=0.1", "fruit.mesh=" + pear}));
    const Part fruit = specimen_of(*tree, 1).at(0);
    for (const Vertex& vertex : fruit.mesh->vertices)
        EXPECT_NEAR(vertex.position.z, 4 * std::abs(vertex.position.x), 1e-5F);
}

TEST(OwnOrgan, AMeshThatCannotBeReadGivesAFaultAndTheGeneratedOrgan) {
    const Scratch folder;
    const TreePtr tree =
        built(with_own("Leafy shoots", {"layers.0.mesh=" + folder.write("bad.obj", "v 1,5 0 0\n")}),
              BuildGoal::materials);
    EXPECT_THAT(tree->files.faults, ElementsAre(AllOf(HasSubstr("bad.obj"), HasSubstr("line 1"))));
    EXPECT_GT(tree->leaf_count(), 0);
}

TEST(OwnOrgan, AnyLayerWearsItsOwnPicture) {
    const Scratch folder;
    const std::string blue = folder.write("blue.png", encode_png(Image(4, 4, {{0, 0, 200}, 255})));
    for (const std::string organ : {"leaf", "leaflet", "flower", "fruit", "petal"}) {
        const TreePtr tree =
            built(with_own("Fruit", {"layers.1.organ=" + organ, "layers.1.image=" + blue}),
                  BuildGoal::materials);
        const Vec3 colour = mean_colour(*tree->material(specimen_of(*tree, 1).back()).colour);
        EXPECT_GT(colour.z, 10 * colour.y) << organ;
    }
}

}  // namespace
}  // namespace tw::test
