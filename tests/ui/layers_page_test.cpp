// The Layers page, worked with the mouse.
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(LayersPage, AddsDuplicatesHidesAndRemovesEachAsOneStepOfUndo) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    const auto leaves = [&] {
        editor.settle();
        return editor.work().live.tree()->leaf_count();
    };
    const std::size_t plain = leaves();
    editor.click("page:Layers");
    editor.click("layer.add");
    editor.click("layer.add=Leafy shoots");
    const std::size_t one = leaves();
    EXPECT_GT(one, plain);
    EXPECT_TRUE(editor.shows("specimen"));
    const Image first = editor.uploaded;
    editor.point_at(editor.place_of("specimen"));
    EXPECT_FALSE(editor.uploaded == first);

    editor.click("layer.duplicate");
    EXPECT_GT(leaves(), one);
    editor.drag("layers.1.density", {30, 0});
    EXPECT_GT(editor.document().layers[1].density, editor.document().layers[0].density);
    editor.click("layer:1.eye");
    EXPECT_EQ(leaves(), one);
    editor.click("layer.remove");
    EXPECT_EQ(editor.document().layers.size(), 1);
    for (int step = 0; step < 5; ++step) editor.press("Ctrl+Z");
    EXPECT_EQ(leaves(), plain);
    EXPECT_FALSE(editor.shows("specimen"));
}

TEST(LayersPage, TheSearchFindsALayersRows) {
    const Scratch folder;
    Driver editor(preset("apple", {"1Branches=3", "2Branches=3"}), folder);
    editor.press("Ctrl+F");
    editor.type("apples taper");
    editor.drag("layers.2.taper", {30, 0});
    EXPECT_GT(editor.document().layers[2].taper, 0.15F);
}

}  // namespace
}  // namespace tw::test
