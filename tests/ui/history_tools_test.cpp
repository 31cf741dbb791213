// Cuts that a grown tree answers, and groves, through real ImGui frames and input.
#include <gmock/gmock.h>

#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class WithHistory : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling({"generator=growth", "growth.architecture=on", "growth.age=24",
                           "growth.mature_height=14"}),
                  folder};

    const Skeleton& tree() {
        editor.settle();
        return *editor.work().live.tree()->skeleton;
    }
    Vec2 at(Vec3 point) { return editor.screen().place_of(point).value_or(Vec2(0)); }
};

TEST_F(WithHistory, ThreeClicksMakeAPollard) {
    const float height = tree().bounds.upper.y;
    editor.click("tool:Shapes");
    editor.click("shape.add:shears");
    editor.click("shape.add=Pollard");
    EXPECT_LT(tree().bounds.upper.y, 0.8F * height);
    EXPECT_TRUE(editor.shows("shapes.0.cut.every"));
    editor.press("Ctrl+Z");
    EXPECT_EQ(tree().bounds.upper.y, height);
}

TEST_F(WithHistory, ACutByClickOrBrushHasTheAgeOfTheTimeline) {
    editor.click_at(at(node_at(tree().nodes_of(tree().stems[0]), 2).position));
    editor.click("prune");
    ASSERT_EQ(editor.document().edits.size(), 1);
    EXPECT_EQ(editor.document().edits[0].when.age, 24);
    EXPECT_LT(tree().bounds.upper.y, 4);
    editor.click("timeline");
    editor.enter("30");
    EXPECT_GT(tree().bounds.upper.y, 4);

    editor.click("tool:Brush");
    editor.trace({at({-1, 4, 0}), at({1, 4, 0})});
    ASSERT_EQ(editor.document().strokes.size(), 1);
    EXPECT_EQ(editor.document().strokes[0].when.age, 30);
}

TEST_F(WithHistory, AClickOnTheGroundPlantsATreeThatCanBeMovedAndRemoved) {
    tree();
    editor.click("tool:Plant");
    editor.click_at(at({-3, 0, 1}));
    ASSERT_EQ(editor.document().grove.size(), 1);
    EXPECT_LT(glm::distance(editor.document().grove[0].position, Vec3(-3, 0, 1)), 0.6F);
    EXPECT_EQ(std::ranges::count(tree().stems, kNoStem, &Stem::parent), 2);
    editor.drag("grove:0", {-40, 0});
    EXPECT_LT(editor.document().grove.at(0).position.x, -3.3F);
    editor.click("plant.remove");
    EXPECT_THAT(editor.document().grove, testing::IsEmpty());
}

}  // namespace
}  // namespace tw::test
