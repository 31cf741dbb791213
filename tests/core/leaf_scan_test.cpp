// The artist's own leaves, as scans and models come.
#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/files/images/png_writer.h"
#include "core/files/images/scans.h"
#include "core/files/inputs.h"
#include "core/files/trees/preset.h"
#include "tests/support/gltf_file.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Discs in a square grid, each filling an eighth of its cell.
std::string discs(int across, Pixel inside, Pixel outside) {
    return encode_png(paint(80 * across, 80 * across, [&](int x, int y) {
        return glm::distance(Vec2(x % 80, y % 80), Vec2(40)) < 16 ? inside : outside;
    }));
}

Texture leaf_texture(const std::string& setting) {
    const TreePtr tree = built(sapling({setting}), BuildGoal::materials);
    return *tree->materials[tree->roles.leaves].colour;
}

constexpr Pixel kScanRed{{200, 0, 0}, 255};
constexpr Pixel kScanWhite{{255, 255, 255}, 255};

TEST(LeafScan, IsCutOutByItsOpacityMapOrFromWhite) {
    const Scratch folder;
    const std::string colour =
        "leaf.image=" + folder.write("oak_Color.png", discs(1, kScanRed, kScanRed));
    EXPECT_EQ(coverage(leaf_texture(colour).image()), 1);
    folder.write("oak_Opacity.png", discs(1, kScanWhite, {{0, 0, 0}, 255}));
    EXPECT_NEAR(coverage(leaf_texture(colour).image()), 0.125, 0.01);
    EXPECT_EQ(inputs_of(sapling({colour})).size(), 2);
    const std::string on_white = folder.write("b.png", discs(1, kScanRed, kScanWhite));
    EXPECT_NEAR(coverage(leaf_texture("leaf.image=" + on_white).image()), 0.125, 0.01);
}

TEST(LeafScan, ItsOtherMapsAreFoundUnderTheNamesThatLibrariesGiveThem) {
    for (const auto& [colour, normal, roughness] : std::vector<std::array<std::string, 3>>{
             {"Leaf001_2K-JPG_Color.jpg", "Leaf001_2K-JPG_NormalGL.jpg",
              "Leaf001_2K-JPG_Roughness.jpg"},
             {"oak_bark_diff_4k.jpg", "oak_bark_nor_dx_4k.png", "oak_bark_rough_4k.jpg"},
             {"LeafColor.png", "LeafNormal.png", "LeafRoughness.png"},
             {"leafdiffuse.png", "leafnormal.png", "leafrough.png"},
             {"norway_colorado_albedo_v2.png", "norway_colorado_nor_v2.png",
              "norway_colorado_rough_v2.png"},
             {"OakBaseColor.PNG", "OakNormal.PNG", "OakRoughness.tga"},
             {"rough oak albedo.png", "rough oak normal.png", "rough oak roughness.png"}}) {
        const Scratch folder;
        for (const std::string& name : {colour, normal, roughness, std::string("elm_normal.png")})
            folder.write(name, "");
        const ScanFiles files = scan_files_of(folder / colour);
        EXPECT_EQ(files.normal, folder / normal);
        EXPECT_EQ(files.roughness, folder / roughness);
        EXPECT_EQ(files.opacity, "");
        EXPECT_EQ(colour_of_set(folder / normal), folder / colour);
    }
}

TEST(LeafScan, EitherKindOfNormalMapAndTheRoughnessReachTheFile) {
    const Scratch folder;
    const Image up = normal_map_of_heights(
        paint(80, 80,
              [](int x, int y) { return smoothstep(20, 0, glm::distance(Vec2(x, y), Vec2(40))); }),
        0.2F);
    Image down = up;
    for (Pixel& pixel : down.cells) pixel.colour.g = 255 - pixel.colour.g;
    EXPECT_EQ(with_green_up(up), up);
    EXPECT_EQ(with_green_up(down), up);

    const std::string image = "leaf.image=" + folder.write("a_Color.png", discs(1, kScanRed, {}));
    folder.write("a_Normal.png", encode_png(down));
    folder.write("a_Roughness.png", encode_png(Image(2, 2, {{77, 77, 77}, 255})));
    for (const Document& document :
         {sapling({image}), preset("apple", {"1Branches=2", "leaf.resolution=64", image})}) {
        const TreePtr tree = built(document, BuildGoal::materials);
        EXPECT_EQ(tree->materials[tree->roles.leaves].normal->image().at(9, 9).alpha, 77);
        EXPECT_TRUE(
            std::ranges::any_of(GltfFile(document, {}).model.materials, [](const auto& material) {
                return material.name.ends_with("leaves") &&
                       material.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0;
            }));
    }
}

Box leaf_bounds(const Document& document) {
    return built(document)->geometry.lods[0].parts.back().mesh->bounds();
}

TEST(LeafScan, AChosenPictureKeepsItsProportionsAndAStoredOneItsCard) {
    const Scratch folder;
    const std::string image = "leaf.image=" + folder.write("round.png", discs(1, kScanRed, {}));
    const Vec3 round = leaf_bounds(sapling({"leaf.form=card", image})).size();
    EXPECT_FLOAT_EQ(round.x, round.z);
    const Vec3 narrowed =
        leaf_bounds(sapling({"leaf.form=card", "leaf.stalk=0", image, "LeafScaleX=0.25"})).size();
    EXPECT_FLOAT_EQ(4 * narrowed.x, narrowed.z);
    const Document stored =
        must(read_preset(R"({"format": 1, "leaf": {"image": "round.png"}})", folder / "a.json"));
    EXPECT_FALSE(leaf_in(stored).fit);
}

TEST(LeafScan, AChosenMeshIsSeatedOnTheTwig) {
    const Scratch folder;
    const auto bounds = [&](const char* corners) {
        return leaf_bounds(
            sapling({"LeafStemLen=0", "leaf.size=1",
                     "leaf.mesh=" + folder.write("a.obj", std::string(corners) + "f 1 2 3\n")}));
    };
    const Box upright = bounds("v 0 0 0\nv 1 4 0\nv -1 4 0\n");
    for (const char* corners :
         {"v 9 3 -5\nv 10 7 -5\nv 8 7 -5\n", "v 0 0 0\nv 1 0 -4\nv -1 0 -4\n"}) {
        EXPECT_LT(glm::distance(bounds(corners).lower, upright.lower), 1e-4F) << corners;
        EXPECT_LT(glm::distance(bounds(corners).upper, upright.upper), 1e-4F) << corners;
    }
}

TEST(LeafScan, EachLeafOfASheetFillsACard) {
    const Scratch folder;
    const std::string sheet = folder.write("sheet.png", discs(2, kScanRed, {{0, 0, 0}, 12}));
    // A disc of 793 pixels, in its box and a clear border.
    EXPECT_NEAR(coverage(leaf_texture("leaf.image=" + sheet).image()), 793.0 / (33 * 32), 0.02);
}

TEST(LeafScan, AModelWearsTheTextureOfItsMaterial) {
    const Scratch folder;
    folder.write("red.png", discs(1, kScanRed, kScanRed));
    folder.write("a.mtl", "newmtl a\nmap_Kd red.png\n");
    const std::string model =
        folder.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n");
    const Vec3 colour = mean_colour(leaf_texture("leaf.mesh=" + model));
    EXPECT_GT(colour.x, 10 * colour.y);
}

}  // namespace
}  // namespace tw::test
