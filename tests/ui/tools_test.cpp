// The pencil, the brush, shapes, outlines and curves, through real ImGui frames and input.
#include <gmock/gmock.h>

#include "core/document/table/table.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "tests/support/driver.h"
#include "tests/support/shapes.h"
#include "ui/widgets/wrapping.h"

namespace tw::test {
namespace {

class WithTools : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling({"direction.fullness=0.2"}), folder};

    const Tree& tree() {
        editor.settle();
        return *editor.work().live.tree();
    }
    Vec2 at(Vec3 point) { return editor.screen().place_of(point).value_or(Vec2(0)); }
    void expect_undone_by(int steps) {
        for (int step = 0; step < steps; ++step) editor.press("Ctrl+Z");
        EXPECT_FALSE(editor.session().has_unsaved_changes());
    }
};

TEST_F(WithTools, ThePencilDrawsATrunkALimbOnItAndARoot) {
    editor.click("tool:Draw");
    const Camera camera = editor.work().view.camera;
    editor.trace({at({0, 0.02F, 0}), at({0.6F, 1.5F, 0}), at({-0.3F, 3.5F, 0})});
    editor.settle();
    editor.click("drawn.0.branches");
    editor.enter("0");
    EXPECT_EQ(tree().skeleton->stems.size(), 1);
    editor.trace({at({0.6F, 1.5F, 0}), at({1.2F, 1.7F, 0}), at({2, 1.6F, 0})});
    editor.settle();
    editor.trace({at({0, 0.05F, 0}), at({-1.5F, -0.05F, 0})});
    const std::vector<DrawnStem> drawn = editor.document().drawn;
    ASSERT_EQ(drawn.size(), 3);
    EXPECT_EQ(std::tuple(drawn[0].kind, drawn[1].kind, drawn[2].kind),
              std::tuple(DrawnKind::trunk, DrawnKind::limb, DrawnKind::root));
    EXPECT_EQ(drawn[1].host, drawn[0].key);
    EXPECT_LT(glm::distance(drawn[1].path.back(), Vec3(2, 1.6F, 0)), 0.1F);
    EXPECT_GT(tree().leaf_count(), 0);
    EXPECT_EQ(editor.work().view.camera, camera);

    // The limb goes with the trunk's point, and with the trunk.
    editor.press("V");
    editor.click_at(at({0.3F, 0.7F, 0}));
    editor.drag("stem.point:1", {-40, 0});
    EXPECT_LT(editor.document().drawn[1].path.back().x, 1.85F);
    editor.press("Delete");
    EXPECT_THAT(editor.document().drawn, testing::IsEmpty());
    expect_undone_by(6);
}

TEST_F(WithTools, ALineFromTheSkyDrawsNothingAndSaysWhy) {
    editor.press("D");
    editor.trace({at({-3, 4, 0}), at({-2.5F, 3, 0})});
    EXPECT_FALSE(editor.session().has_unsaved_changes());
    EXPECT_TRUE(editor.shows("warning_notice"));
    editor.drag("viewport", {100, 0}, 1);
    EXPECT_LT(editor.work().view.camera.azimuth, -10);
}

TEST_F(WithTools, EachBrushStrokeIsOneStep) {
    editor.press("B");
    for (const auto& [brush, grows] :
         {std::pair{"brush=thicken", true}, {"brush=thin", false}, {"brush=prune", false}}) {
        const std::size_t before = tree().leaf_count();
        editor.click(brush);
        editor.trace({at({-1, 3, 0}), at({1, 3, 0})});
        EXPECT_THAT(tree().leaf_count() > before, grows) << brush;
        EXPECT_NE(tree().leaf_count(), before);
    }
    expect_undone_by(3);
}

TEST_F(WithTools, AShapesHandlesFollowThePointerAndTheCrownFollowsThem) {
    editor.press("S");
    editor.click("shape.add:crown");
    editor.click("shape.add=Box");
    const float left = tree().skeleton->bounds.lower.x;
    for (const auto& [handle, by] :
         {std::pair{"shape.right", Vec2(-60, 0)}, {"shape.top", Vec2(0, 50)}}) {
        const Vec2 start = editor.place_of(handle);
        editor.drag(handle, by);
        EXPECT_LT(glm::distance(editor.place_of(handle), start + by), 4) << handle;
    }
    const Box box = tree().environment->crown_bounds();
    EXPECT_NEAR(tree().skeleton->bounds.lower.x, left, 0.1);
    EXPECT_NEAR(tree().skeleton->bounds.upper.x, box.upper.x, 0.2);
    EXPECT_NEAR(tree().skeleton->bounds.upper.y, box.upper.y, 0.2);
    editor.drag("shape:0.middle", {50, 0});
    editor.drag("shape.turn", {50, 0});
    EXPECT_GT(tree().environment->crown_bounds().centre().x, box.centre().x + 0.2F);
    EXPECT_GT(editor.document().shapes[0].turn, 10);
    editor.press("Delete");
    EXPECT_THAT(editor.document().shapes, testing::IsEmpty());
    expect_undone_by(6);
}

TEST_F(WithTools, ADroppedMeshBecomesAnObstacleThatPicturesShow) {
    editor.drop(folder.write("wall.obj", box_obj({{0.5F, 0, -9}, {1, 9, 9}})));
    editor.click("drop:Obstacle");
    EXPECT_LT(tree().skeleton->bounds.upper.x, 0.5F);
    EXPECT_NE(tree().environment->bodies.at(0).looks(), nullptr);
    EXPECT_TRUE(editor.shows("shape:0.middle"));
}

TEST_F(WithTools, ADroppedPictureIsShownBehindTheTreeAndCanBePaintedOn) {
    const Pixel ink{rgb(0), 255};
    editor.drop(
        folder.write("blank.png", encode_png(picture_of([](Vec2) { return true; }, ink, ink))));
    editor.click("drop:outline.front");
    EXPECT_TRUE(editor.shows("error_notice"));
    EXPECT_FALSE(editor.session().has_unsaved_changes());
    editor.drop(folder.write(
        "cone.png",
        encode_png(picture_of([](Vec2 place) { return std::abs(place.x) < 0.2F * (1 - place.y); },
                              ink, {}))));
    editor.click("drop:outline.front");
    EXPECT_LT(tree().skeleton->bounds.upper.x, 1.1F);
    EXPECT_TRUE(editor.work().view.display.is_transparent);
    editor.trace({at({0, 2, 0}), at({2, 2, 0}), at({2, 3, 0}), at({0, 3, 0})});
    EXPECT_NEAR(tree().skeleton->bounds.upper.x, 2, 0.2);
    editor.click("outline.erase");
    editor.trace({at({-1, 3.2F, 0}), at({1, 3.2F, 0}), at({1, 5.3F, 0}), at({-1, 5.3F, 0})});
    EXPECT_NEAR(tree().skeleton->bounds.upper.y, 3.2, 0.25);
    editor.press("Escape");
    EXPECT_FALSE(editor.work().view.display.is_transparent);
    expect_undone_by(3);
}

TEST_F(WithTools, ACurveIsEditedBesideItsValue) {
    editor.click("page:Branches");
    EXPECT_EQ(editor.place_of("curves.level_1.length").y,
              editor.place_of("weber_penn.levels.1.length").y);
    const float width = tree().skeleton->bounds.size().x;
    editor.click("curves.level_1.length");
    editor.drag("curves.level_1.length.editor", {0, -35});
    EXPECT_GT(tree().skeleton->bounds.size().x, 1.2F * width);
    editor.click("curves.level_1.length.flatten");
    EXPECT_FALSE(editor.session().has_unsaved_changes());
}

TEST_F(WithTools, TheWheelZoomsToThePointer) {
    const Vec3 point = editor.work().view.camera.target + Vec3(-3, 0, 0);
    const Vec2 place = at(point);
    editor.point_at(place);
    editor.wheel(4);
    EXPECT_LT(glm::distance(at(point), place), 1);
}

TEST(Zooming, TheWheelNeverPassesThroughASmallPlant) {
    const Scratch folder;
    Driver editor(preset("barrel_cactus", {"trunkless.stems=1"}), folder);
    const Camera& camera = editor.work().view.camera;
    editor.point_at(editor.place_of("viewport"));
    for (int turn = 0; turn < 8; ++turn) editor.wheel(3);
    EXPECT_GT(glm::length(camera.eye() * Vec3(1, 0, 1)), 0.15F);
    EXPECT_LT(camera.distance, 0.2F);
}

TEST_F(WithTools, WindIsASpeedAndABearing) {
    editor.click("page:Scene");
    for (const auto& [field, value] : {std::pair{"scene.wind.strength", "0"},
                                       {"scene.wind.towards", "180"},
                                       {"scene.wind.strength", "12"}}) {
        editor.click(field);
        editor.enter(value);
    }
    EXPECT_EQ(editor.document().scene.wind, Vec3(0, 0, -2));
}

TEST(WithForks, AClickTakesTheWholeLimbAndItsEditOutlastsNewSegments) {
    const Scratch folder;
    Driver editor(preset("paper_black_oak", {"1Branches=8", "2Branches=0", "leaf.resolution=64",
                                             "bark.resolution=64"}),
                  folder);
    const TreePtr tree = editor.work().live.tree();
    const Skeleton& skeleton = *tree->skeleton;
    const auto middle_of = [&](const Stem& stem) {
        return node_at(skeleton.nodes_of(stem), (stem.attachment + stem.span) / 2).position;
    };
    const Stem fork = std::ranges::min(skeleton.stems, {}, [&](const Stem& stem) {
        return stem.level == 1 && stem.is_fork ? middle_of(stem).x : kHuge;
    });
    editor.click_at(editor.screen().place_of(middle_of(fork)).value_or(Vec2(0)));
    ASSERT_NE(editor.work().picking.stem(), nullptr);
    EXPECT_FALSE(editor.work().picking.stem()->is_fork);
    EXPECT_EQ(editor.work().picking.selection[0].marked, fork.key);
    editor.press("P");
    editor.settle();
    editor.click("page:Trunk");
    editor.click("weber_penn.levels.0.segments");
    editor.enter("14");
    editor.settle();
    EXPECT_EQ(editor.work().live.tree()->found_edits.size(), 1)
        << write_preset(editor.document(), {});
}

TEST(Wrapping, BreaksAreShownButNeverStoredEvenAfterTyping) {
    const std::string rules = "A -> F[+A][-A]F[&A][^A]FFFF\n\nB -> ééééééééééééé";
    ui::WrappedText wrapped(rules, [](std::string_view line) { return line.size() <= 18; });
    EXPECT_THAT(wrapped.shown(),
                testing::StartsWith("A -> F[+A][-A]\n\u00a0\u00a0\u00a0\u00a0F[&A][^A]\n"));
    EXPECT_EQ(wrapped.text(), rules);
    ui::WrappedText pasted;
    pasted.edit(wrapped.shown(), wrapped.shown().size());
    EXPECT_EQ(pasted.text(), rules);
    std::string typed = wrapped.shown();
    wrapped.edit(typed.insert(14, "\n"), 15);
    wrapped.edit(typed.insert(24, " "), 25);
    EXPECT_THAT(wrapped.text(), testing::StartsWith("A -> F[+A][-A]\n F[&A][^A]FFFF\n\nB"));
}

}  // namespace
}  // namespace tw::test
