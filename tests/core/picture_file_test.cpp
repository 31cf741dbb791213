// Pictures as artists download, scan and draw them: bark sets, leaves, outlines and skies.
#include "core/base/image/paint.h"
#include "core/files/images/image_file.h"
#include "core/files/images/leaf_scans.h"
#include "core/files/images/png_writer.h"
#include "core/structure/environment/outline_view.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

TEST(PictureFile, TiffAndWebpReadAsAPngDoes) {
    const Path folder = source_path("tests/fixtures/images");
    for (const char* name : {"rgb16.tif", "tiled.tif", "turned.tif", "float.tif", "lossless.webp"})
        EXPECT_EQ(must(load_image(folder / name, PixelMeaning::data)),
                  image_in(folder / "grey8.png"))
            << name;
    // Floats are linear light, and a third of white is 156 in sRGB.
    EXPECT_EQ(image_in(folder / "float.tif").at(1, 1).colour.g, 156);
}

TEST(PictureFile, OneThatIsCutShortIsRefused) {
    for (const Path& file :
         {source_path("tests/fixtures/images/lossless.webp"),
          source_path("tests/fixtures/images/rgb16.tif"), Path(case_file("day_sky.exr"))}) {
        const std::string whole = contents_of(file);
        for (std::size_t length = 0; length < whole.size() / 2; length += 1 + whole.size() / 50)
            EXPECT_FALSE(decode_image(whole.substr(0, length))) << file << length;
    }
}

Material bark_from(const std::string& file) {
    const TreePtr tree = built(sapling({"bark.image=" + file}), BuildGoal::materials);
    EXPECT_THAT(warnings_of(*tree), ElementsAre());
    return tree->materials[tree->roles.old_bark];
}

TEST(BarkSet, AnyOfItsFilesLeadsToTheWholeSet) {
    for (const char* name :
         {"set_arm/elm_bark_arm_1k.jpg", "set_orm/T_Yew_D.png", "set_orm/T_Yew_N.png",
          "set_exr/fir_bark_diff_4k.jpg", "set_exr/fir_bark_rough_4k.exr"}) {
        SCOPED_TRACE(name);
        const Material bark = bark_from(case_file(name));
        EXPECT_NEAR(bark.colour->image().at(0, 0).colour.r, 116, 3);
        EXPECT_TRUE(bark.has_roughness);
        EXPECT_NEAR(bark.normal->image().at(0, 0).alpha, 64, 3);
        EXPECT_FALSE(scan_files_of(colour_of_set(case_file(name))).normal.empty());
    }
}

TEST(BarkSet, GlossIsTheOppositeOfRoughness) {
    const Scratch folder;
    const std::string grey = encode_png(Image(4, 4, {{55, 55, 55}, 255}));
    folder.write("Ash_GLOSS_2K.png", grey);
    EXPECT_EQ(bark_from(folder.write("Ash_COL_VAR2_2K.png", grey)).normal->image().at(0, 0).alpha,
              200);
}

TEST(BarkSet, ANameThatOnlyLooksLikeAMapsIsItself) {
    EXPECT_EQ(bark_from(case_file("barkset/rough_bark.png")).colour->image().at(0, 0).colour,
              rgb(0xc80000));
    const Scratch folder;
    folder.write("bark_d.png", "");
    EXPECT_EQ(colour_of_set(folder.write("bark_h.png", "")), folder / "bark_h.png");
}

std::pair<Image, Warnings> leaf_from(const std::string& file, StalkSide side = StalkSide::find) {
    Assets assets;
    read_layers(std::array{Layer{.look = {.image = file, .stalk_at = side}}}, {}, assets);
    const LayerAssets& read = *assets.layers[0].contents;
    return {read.scans.at(0).colour, read.report.warnings};
}

bool stands_on_stalk(const Image& leaf) {
    const auto solid_in_row = [&](int y) {
        return share_where(std::span(&leaf.at(0, y), leaf.width),
                           [](Pixel pixel) { return pixel.alpha > 127; });
    };
    return leaf.at(leaf.width / 2, 0).alpha > 127 && solid_in_row(leaf.height / 12) < 0.12F &&
           solid_in_row(leaf.height * 3 / 5) > 0.3F;
}

TEST(LeafPicture, IsCutOutAndStandsOnItsStalk) {
    for (const char* name :
         {"leaf_paper.jpg", "leaf_var1/LeafElm001_COL_VAR1_3K.jpg", "leaf_stalk_left.png"}) {
        const auto [leaf, warnings] = leaf_from(case_file(name));
        EXPECT_TRUE(stands_on_stalk(leaf)) << name;
        EXPECT_THAT(warnings, ElementsAre());
    }
    EXPECT_TRUE(
        stands_on_stalk(leaf_from(case_file("leaf_stalk_left.png"), StalkSide::left).first));
    EXPECT_EQ(leaf_from(case_file("leaf_stalk_left.png"), StalkSide::bottom).first,
              image_in(case_file("leaf_stalk_left.png")));
}

TEST(LeafPicture, OnAnyGroundAndLyingAnyWay) {
    const Scratch folder;
    for (const Vec2 tip : {Vec2(0, 1), Vec2(1, 0), Vec2(0, -1), Vec2(-1, 0)}) {
        const auto is_leaf = [&](Vec2 place) {
            const Vec2 own(cross(place - Vec2(0.08F, 0.45F), tip),
                           glm::dot(place - Vec2(0.08F, 0.45F), tip));
            return glm::length((own - Vec2(0, 0.1F)) / Vec2(0.2F, 0.28F)) < 1 ||
                   (std::abs(own.x) < 0.008F && own.y < 0 && own.y > -0.4F);
        };
        for (const Colour ground : {rgb(0), rgb(0x808080), rgb(0x2040c0), rgb(0xffffff)})
            EXPECT_TRUE(stands_on_stalk(
                leaf_from(folder.write("a.png", encode_png(picture_of(is_leaf, {rgb(0x3c7828), 255},
                                                                      {ground, 255}))))
                    .first));
    }
}

TEST(LeafPicture, ARectangleDrawsAWarning) {
    EXPECT_THAT(leaf_from(case_file("set_arm/elm_bark_diff_1k.jpg")).second,
                ElementsAre(HasSubstr("no cut-out")));
}

Result<Tracing> traced_case(const char* name) {
    return trace_tree(image_in(case_file(name)));
}

TEST(OutlinePicture, AMarginATurnOrAGreyGroundChangesNothing) {
    const Mask wanted = must(traced_case("cone_sketch.png")).mask;
    for (const char* name :
         {"cone_with_margin.png", "cone_turned_by_exif.png", "cone_white_on_grey.png"})
        EXPECT_TRUE(must(traced_case(name)).mask == wanted) << name;
}

TEST(OutlinePicture, AMeadowIsNeverTakenForCrown) {
    EXPECT_THAT(error_of(traced_case("tree_in_meadow.jpg")), HasSubstr("Cut the tree out"));
}

TEST(OutlinePicture, AHalfShadedDrawingIsWhole) {
    const Tracing traced = must(traced_case("half_shaded_crown.png"));
    const OutlineView view(&traced, {});
    EXPECT_LT(view.distance({0.05F, 0.88F}), -0.08F);
    ASSERT_FALSE(view.trunk().empty());
    EXPECT_NEAR(view.trunk().back().z, 0.09, 0.02);
}

TEST(SkyPicture, AnExrIsReadAndNightStaysDark) {
    const Panorama day = must(load_panorama(case_file("day_sky.exr")));
    const Panorama night = must(load_panorama(case_file("night_sky.hdr")));
    EXPECT_GT(day.sky.z + day.sun.z, 0.8F);
    EXPECT_LT(glm::length(night.sky + night.sun), 0.15F * glm::length(day.sky + day.sun));
}

}  // namespace
}  // namespace tw::test
