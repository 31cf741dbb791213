// Generated textures, and the artist's own images and meshes.
#include <stb_image_write.h>

#include "core/base/image/paint.h"
#include "core/base/raster/raster.h"
#include "core/document/table/table.h"
#include "core/files/images/codec.h"
#include "core/files/images/png_writer.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

const Image& bark_of(const TreePtr& tree) {
    return tree->materials[tree->roles.old_bark].colour->image();
}

// The mean step in green from each pixel of one row or column to the next.
float step_across(const Image& image, int line, bool vertical) {
    float sum = 0;
    for (int i = 0; i < image.width; ++i) {
        const auto green = [&](int at) {
            return (vertical ? image.wrapped(at, i) : image.wrapped(i, at)).colour.g;
        };
        sum += static_cast<float>(std::abs(green(line) - green(line + 1)));
    }
    return sum / static_cast<float>(image.width);
}

TEST(Materials, EveryKindOfBarkIsItsOwnAndTiles) {
    std::vector<Image> seen;
    for (const Choice& kind : param_at("bark.kind").choices) {
        const Image image =
            bark_of(built(sapling({fmt::format("bark.kind={}", kind.name), "bark.resolution=256"}),
                          BuildGoal::materials));
        for (const bool vertical : {false, true}) {
            float steepest = 0;
            for (int line = 0; line < 255; ++line)
                steepest = std::max(steepest, step_across(image, line, vertical));
            EXPECT_LE(step_across(image, 255, vertical), 1.1F * steepest) << kind.name;
        }
        EXPECT_EQ(std::ranges::count(seen, image), 0) << kind.name;
        seen.push_back(image);
    }
}

TEST(Materials, EveryLeafShapeIsItsOwnAndKeepsItsCoverInEveryMipmap) {
    std::set<float> covers;
    for (const Choice& shape : param_at("leaf.shape").choices) {
        const TreePtr tree =
            built(sapling({fmt::format("leaf.shape={}", shape.name), "leaf.resolution=256"}),
                  BuildGoal::materials);
        const Texture& texture = *tree->materials[tree->roles.leaves].colour;
        const float cover = coverage(texture.image());
        EXPECT_TRUE(covers.insert(cover).second) << shape.name;
        EXPECT_GT(cover, 0.1F) << shape.name;
        for (const Image& mip : texture.mips) {
            const Image filtered = paint(300, 300, [&](int x, int y) {
                return Pixel{{}, to_byte(is_solid_at(mip, (Vec2(x, y) + 0.5F) / 300.F) ? 1 : 0)};
            });
            EXPECT_NEAR(coverage(filtered), cover, 0.04) << shape.name;
        }
    }
}

TEST(Materials, ClearTexelsTakeTheirNeighboursColour) {
    Image picture(16, 16);
    picture.at(3, 3) = {rgb(0x20c040), 255};
    const Scratch folder;
    const TreePtr tree =
        built(sapling({"leaf.variation=0",
                       "leaf.image=" + folder.write("leaf.png", encode_png(picture))}),
              BuildGoal::materials);
    for (const Pixel& pixel : tree->materials[tree->roles.leaves].colour->image().cells)
        ASSERT_GT(pixel.colour.g, 150);
    EXPECT_LT(coverage(tree->materials[tree->roles.leaves].colour->image()), 0.02F);
}

TEST(Materials, BarkComesFromPngJpegTgaOrBmp) {
    const Scratch folder;
    const Image red(24, 40, {rgb(0xc02010), 255});
    stbi_write_png((folder / "a.png").c_str(), 24, 40, 4, red.cells.data(), 0);
    stbi_write_jpg((folder / "a.JPG").c_str(), 24, 40, 4, red.cells.data(), 95);
    stbi_write_tga((folder / "a.tga").c_str(), 24, 40, 4, red.cells.data());
    stbi_write_bmp((folder / "a.bmp").c_str(), 24, 40, 4, red.cells.data());
    for (const std::string& name : folder.names()) {
        const TreePtr tree = built(sapling({"bark.image=" + folder / name}), BuildGoal::materials);
        EXPECT_THAT(warnings_of(*tree), ElementsAre());
        EXPECT_EQ(bark_of(tree).height, 40);
        EXPECT_NEAR(bark_of(tree).at(5, 5).colour.r, 0xc0, 3) << name;

        const std::string whole = contents_of(folder / name);
        const std::string cut = folder.write("cut/" + name, whole.substr(0, whole.size() / 2));
        EXPECT_THAT(built(sapling({"bark.image=" + cut}), BuildGoal::materials)->files.faults,
                    ElementsAre(HasSubstr(name)));
    }
}

TEST(Materials, ABumpImageIsHeightsIfGreyAndNormalsIfBlue) {
    const Scratch folder;
    const auto normal_from = [&](const Image& bump) {
        const TreePtr tree =
            built(sapling({"bark.bump_image=" + folder.write("bump.png", encode_png(bump))}),
                  BuildGoal::materials);
        return decode_normal(tree->materials[tree->roles.old_bark].normal->image().at(8, 8).colour);
    };
    Image ramp(16, 16);
    for (int i = 0; i < 256; ++i) ramp.cells[i] = {rgb(0x101010 * (i / 16)), 255};
    EXPECT_LT(normal_from(ramp).y, -0.02F);
    EXPECT_NEAR(normal_from(ramp).x, 0, 0.01);
    const Vec3 tilted = glm::normalize(Vec3(0.2F, 0, 1));
    EXPECT_NEAR(normal_from(Image(16, 16, {encode_normal(tilted), 255})).x, tilted.x, 0.01);
}

TEST(Materials, AMissingOrBrokenFileIsAFaultAndKeepsItsPathAndTheGeneratedLook) {
    const Scratch folder;
    const TreePtr plain = built(sapling(), BuildGoal::materials);
    for (const std::string key : {"bark.image", "bark.bump_image", "leaf.image", "leaf.mesh"}) {
        for (const std::string& path : {folder / "gone", folder.write("junk", "not a picture")}) {
            const TreePtr tree =
                built(sapling({fmt::format("{}={}", key, path)}), BuildGoal::materials);
            EXPECT_THAT(tree->files.faults, ElementsAre(AllOf(HasSubstr(key), HasSubstr(path))));
            EXPECT_EQ(std::get<std::string>(param_at(key).get(tree->document)), path);
            EXPECT_EQ(bark_of(tree), bark_of(plain));
            EXPECT_EQ(hash_of(tree->geometry.lods[0]), hash_of(plain->geometry.lods[0]));
        }
    }
}

TEST(Materials, AnObjBecomesEveryLeaf) {
    const Scratch folder;
    const auto tree_with = [&](const std::string& text) {
        return built(sapling({"leaf.mesh=" + folder.write("leaf.obj", text)}));
    };
    // A concave quad, after a byte order mark, with Windows line ends and relative indices.
    const TreePtr dart =
        tree_with("\xEF\xBB\xBFv 0 1 0\r\nv 2 0 0\r\nv 0 4 0\r\nv -2 0 0\r\nf -4 -3 -2 -1\r\n");
    const Mesh& leaf = *dart->geometry.lods[0].parts.back().mesh;
    EXPECT_THAT(dart->files.faults, ElementsAre());
    EXPECT_NEAR(leaf.area() / square(leaf.bounds().size().z), 6. / 16, 1e-5);
    EXPECT_THAT(tree_with("v 0 0 0\nv 1 0 0\nf 1 2 9\n")->files.faults,
                ElementsAre(HasSubstr("missing")));
}

}  // namespace
}  // namespace tw::test
