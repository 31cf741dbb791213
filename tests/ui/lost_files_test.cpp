// The editor opens a tree whose files have moved, and asks where they are.
#include "core/files/images/png_writer.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(LostFiles, FindingOneFindsItsNeighboursInOneStepOfUndo) {
    const Scratch folder;
    const std::string png = encode_png(Image(4, 4, {{90, 60, 30}, 255}));
    const std::string bark = folder.write("new/bark.png", png);
    const std::string bump = folder.write("new/bump.png", png);
    Driver editor(sapling({"bark.image=" + folder / "old/bark.png",
                           "bark.bump_image=" + folder / "old/bump.png"}),
                  folder);
    editor.settle();
    ASSERT_TRUE(editor.work().live.tree());
    editor.click("lost.find");
    editor.enter(bark);
    editor.settle();
    EXPECT_TRUE(is_same_file(editor.document().bark.image, bark));
    EXPECT_TRUE(is_same_file(editor.document().bark.bump_image, bump));
    EXPECT_FALSE(editor.shows("lost.find") || editor.shows("warnings"));
    editor.session().undo();
    editor.settle();
    editor.click("lost.drop");
    EXPECT_EQ(editor.document().bark.image, "");
    editor.click("lost.later");
    EXPECT_FALSE(editor.shows("lost.find"));
    EXPECT_NE(editor.document().bark.bump_image, "");
}

}  // namespace
}  // namespace tw::test
