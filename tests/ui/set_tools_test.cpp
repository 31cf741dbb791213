// Putting a plant in a set, through real ImGui frames and input.
#include <gmock/gmock.h>

#include "tests/support/driver.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

class InASet : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling(), folder};

    const Tree& tree() {
        editor.settle();
        return *editor.work().live.tree();
    }
    Vec2 at(Vec3 in_set) {
        const Vec3 origin = tree().environment->origin;
        editor.frames(12);
        return editor.screen().place_of(in_set - origin).value_or(Vec2(0));
    }
    void drop_as(const Box& box, const std::string& role) {
        editor.drop(folder.write("set.obj", box_obj(box)));
        editor.click(role);
    }
};

TEST_F(InASet, ADroppedGroundCarriesTheTreeToWhereIsClicked) {
    drop_as({{-1, 0, -1}, {1, 1, 1}}, "drop:Ground");
    EXPECT_NEAR(tree().environment->origin.y, 1, 1e-3);
    editor.click_at(at({0.6F, 1, 0.5F}));
    EXPECT_NEAR(tree().environment->origin.x, 0.6F, 0.15F);
    editor.press("Ctrl+Z");
    EXPECT_EQ(tree().environment->origin.x, 0);
    editor.press("Ctrl+Z");
    EXPECT_EQ(tree().environment->origin, Vec3(0));
}

TEST_F(InASet, AClimberIsKeptOffAndTrainedOnItsWall) {
    drop_as({{-2, 0, -0.6F}, {2, 3, -0.2F}}, "drop:Support");
    ASSERT_TRUE(tree().document.is_climber());
    editor.click("tool:Brush");
    editor.click("brush=bar");
    editor.trace({at({0.5F, 1, -0.2F}), at({0.5F, 2, -0.2F})});
    ASSERT_EQ(editor.document().strokes.size(), 1);
    EXPECT_NEAR(editor.document().strokes[0].path.back().z + tree().environment->origin.z, -0.2F,
                0.03F);
    editor.click("tool:Draw");
    editor.trace({at({-0.5F, 0.3F, -0.2F}), at({-1, 1, -0.2F}), at({-1, 2.5F, -0.2F})});
    ASSERT_EQ(editor.document().drawn.size(), 1);
    EXPECT_TRUE(editor.document().drawn[0].on_surface);
}

TEST_F(InASet, AClickStandsAnotherPlantBesideIt) {
    editor.click("tool:Plant");
    editor.click_at(at({-1.5F, 0, 0.5F}));
    ASSERT_EQ(tree().companions.size(), 1);
    EXPECT_NE(tree().companions[0], nullptr);
    editor.click("plant.remove");
    EXPECT_THAT(tree().companions, testing::IsEmpty());
}

}  // namespace
}  // namespace tw::test
