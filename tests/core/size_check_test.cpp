#include "core/export/size_check.h"

#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(SizeCheck, RefusesFromTheDraftOnlyWhatTheFileWouldHold) {
    const Document heavy = preset("paper_black_oak", {"Leaves=300", "leaf.form=outline"});
    const ExportOptions every_lod{.lod = std::nullopt};
    EXPECT_THAT(error_of(check_size_early(heavy, Format::fbx, every_lod)), HasSubstr("in an FBX"));
    EXPECT_THAT(error_of(check_size_early(heavy, Format::usda, every_lod)), HasSubstr("in USD"));
    ExportOptions instanced = every_lod;
    instanced.instances = true;
    EXPECT_TRUE(check_size_early(heavy, Format::usda, instanced));
    EXPECT_TRUE(check_size_early(heavy, Format::fbx, {.lod = 1}));
}

TEST(SizeCheck, RefusesBeforeAnAtlasIsMadeAndCountsTheWind) {
    const Document cones = preset(
        "box_hedge", {"layers.0.organ=cone", "layers.0.canopy=off", "layers.0.stalk_kind=soft",
                      "leaf.blades=18", "lod.full_budget=60000000"});
    EXPECT_THAT(error_of(check_size_early(cones, Format::glb, {.atlas = true})),
                HasSubstr("bytes of glTF"));
    // One that only just fits has no room for the wind.
    Document fewer = with(cones, {"leaf.blades=11"});
    while (!check_size_early(fewer, Format::glb, {.atlas = true}))
        fewer.layers[0].wood.density *= 0.85F;
    EXPECT_FALSE(check_size_early(fewer, Format::glb, {.wind = WindForm::data}));
}

}  // namespace
}  // namespace tw::test
