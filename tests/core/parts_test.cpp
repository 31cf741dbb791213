// Nothing downstream of the builder depends on how many parts a tree has, or on their order.
#include "core/export/output.h"
#include "core/export/scene/build_scene.h"
#include "core/lod/chain.h"
#include "tests/support/process.h"
#include "tests/support/studio.h"

namespace tw::test {
namespace {

// Half of its leaves become red fruit, in a part that comes before the wood.
TreePtr with_fruit(const Tree& plain) {
    auto tree = std::make_shared<Tree>(plain);
    std::vector<Part>& parts = tree->geometry.lods[0].parts;
    Part& leaves = *std::ranges::find(parts, PartKind::organs, &Part::kind);
    const auto halves = std::make_shared<std::array<Buffer<Placement>, 2>>();
    for (const Placement& placement : *leaves.placements)
        (*halves)[placement.position.x < 0 ? 0 : 1].push_back(placement);
    leaves.placements = {halves, halves->data()};

    Part fruit = leaves;
    fruit.placements = {halves, &(*halves)[1]};
    const Image red(32, 32, Pixel{{255, 0, 0}, 255});
    fruit.material = tree->add_material(
        {.colour = std::make_shared<Texture>(make_texture(red, Texels::cut_out)), .name = "fruit"});
    parts.insert(parts.begin(), fruit);
    return tree;
}

TreePtr fruit_tree() {
    return with_fruit(*built(
        sapling({"Leaves=20", "lod.budgets=600", "lod.texture_size=256", "lod.billboard_size=64"}),
        BuildGoal::lighting));
}

// The shares of the left and right halves that are red, and green.
Vec4 colours_by_side(const Image& image) {
    Vec4 shares(0);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const auto [colour, alpha] = image.at(x, y);
            const int side = 2 * x / image.width;
            shares[side] += alpha > 128 && colour.r > 2 * colour.g ? 1 : 0;
            shares[2 + side] += alpha > 128 && colour.g > colour.r ? 1 : 0;
        }
    }
    return shares / static_cast<float>(image.cells.size());
}

using Parts = Studio;

TEST_F(Parts, EachKindOfOrganIsDrawnWhereItHangsAtEveryLod) {
    const TreePtr tree = with_chain(*fruit_tree());
    EXPECT_EQ(tree->leaf_count(), tree->skeleton->leaves.size());
    EXPECT_LE(tree->geometry.lods[1].triangle_count(), 600);
    for (int lod = 0; lod < 3; ++lod) {
        Shot shot = shot_of(tree);
        shot.transparent = true;
        shot.composition.plantings[0].lod = lod;
        const Vec4 shares = colours_by_side(picture(shot));
        EXPECT_GT(shares[1], 2 * shares[0] + 0.005F) << lod;
        EXPECT_GT(shares[2], 2 * shares[3] + 0.002F) << lod;
    }
}

TEST_F(Parts, EveryWriterTakesThemAll) {
    const TreePtr tree = fruit_tree();
    const Scratch folder;
    for (const FormatInfo& info : all_formats()) {
        if (!is_mesh(info.format)) continue;
        const ExportOptions options;
        const ExportScene scene = build_export_scene(*tree, std::array{0}, info.format, options);
        EXPECT_EQ(scene.materials.size(), 4);
        EXPECT_EQ(scene.materials[scene.nodes[0].parts[0].material].name, "black_tupelo_fruit");
        FileSet files;
        must(info.write_mesh(scene,
                             {options, folder / fmt::format("a{}", info.extension), files, {}}));
        must(files.commit());
    }
    EXPECT_EQ(gltf_faults({folder / "a.glb", folder / "a.gltf"}), "");
    EXPECT_THAT(contents_of(folder / "a.mtl"),
                AllOf(HasSubstr("_fruit\n"), HasSubstr("_leaves\n")));
}

}  // namespace
}  // namespace tw::test
