// Names as people have them, on every system.
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Paths, SpacesAccentsAndOtherScriptsWorkAsArgumentsAndInPresets) {
    const Scratch folder;
    const std::string bark = folder.write("Écorce de chêne/кора 樹🌳.png",
                                          encode_png(Image(4, 4, Pixel{{200, 0, 0}, 255})));
    const std::string saved = folder / "mon chêne 樹.json";
    const Outcome outcome =
        Process({TREEWRIGHT_PROGRAM, "export", "monopodial_tree", "--bark", bark, "-o", saved})
            .wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::EndsWith("mon chêne 樹.json\n"));
    EXPECT_THAT(contents_of(saved), HasSubstr("\"Écorce de chêne/кора 樹🌳.png\""));
    for (const char* ending : {"obj", "gltf", "fbx", "usda", "png"}) {
        const bool is_picture = ending == std::string_view("png");
        const std::string name = fmt::format("δρῦς.{}", ending);
        EXPECT_EQ(treewright({is_picture ? "render" : "export", saved, "-o", folder / name}).err,
                  "");
        EXPECT_THAT(folder.names(), testing::Contains(name));
    }
    EXPECT_EQ(image_in(folder / "δρῦς.obj.bark.png").cells.at(0).colour, Colour(200, 0, 0));
    EXPECT_TRUE(is_same_file(preset(folder / "δρῦς.gltf").bark.image, bark));
}

}  // namespace
}  // namespace tw::test
