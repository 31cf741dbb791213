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

}  // namespace
}  // namespace tw::test
