// What the reset arrows go back to, and what a control shows when other settings decide for it.
#include "app/platform/window_place.h"
#include "core/document/table/table.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Document light_apple() {
    return preset("apple", {"1Branches=3", "2Branches=3"});
}

TEST(Reset, ALayerGoesBackToItsOwnValuesAfterAnotherIsRemoved) {
    const Scratch folder;
    Driver editor(light_apple(), folder);
    editor.click("page:Foliage");
    editor.click("layer:1");
    editor.click("layer.remove");
    editor.click("layer:1");
    EXPECT_FALSE(editor.shows("layers.1.length.reset"));
    editor.drag("layers.1.density", {30, 0});
    editor.click("layers.1.density.reset");
    EXPECT_EQ(editor.document().layers[1], light_apple().layers[2]);
}

TEST(Reset, ItemsAreFollowedThroughMovesCopiesUndoSavingAndRecovery) {
    const Scratch folder;
    Document saved = light_apple();
    saved.layers.resize(3);
    saved.shapes = {{.size = Vec3(1)}, {.size = Vec3(2)}, {.size = Vec3(3)}};
    Session session({{}, saved}, [](const Document&) {});
    const auto change = [&](auto edit) {
        Document document = session.document();
        edit(document);
        session.change(document, "A change");
        session.end_gesture();
    };
    change([](Document& own) { own.layers[2] = {.name = "Renamed", .organ = {OrganKind::cone}}; });
    change([](Document& own) { std::swap(own.layers[0], own.layers[2]); });
    change([](Document& own) { own.layers.push_back(own.layers[0]); });
    EXPECT_THAT(session.baseline().layers,
                ElementsAre(saved.layers[2], saved.layers[1], saved.layers[0],
                            session.document().layers[3]));
    change([](Document& own) { own.shapes.erase(own.shapes.begin()); });
    change([](Document& own) { own.shapes[0].size = Vec3(3); });
    EXPECT_THAT(session.baseline().shapes, ElementsAre(saved.shapes[1], saved.shapes[2]));

    must(session.save(folder / "a.json"));
    EXPECT_EQ(session.baseline().layers, session.document().layers);
    session.go_to(0);
    EXPECT_EQ(session.baseline().layers[2].name, "Renamed");
    EXPECT_EQ(session.baseline().layers[0], saved.layers[0]);

    Document recovered = saved;
    recovered.layers.erase(recovered.layers.begin() + 1);
    recovered.layers[1].wood.density = 9;
    session.adopt({{}, saved}, recovered);
    EXPECT_THAT(session.baseline().layers, ElementsAre(saved.layers[0], saved.layers[2]));
}

TEST(Reset, HeightKeepsTheLeavesAndItsArrowUndoesAllThatItDid) {
    const Scratch folder;
    Driver editor(preset(source_path("tests/fixtures/samples/leafy_bough.json").string()), folder);
    editor.settle();
    const std::size_t leaves = editor.work().live.tree()->leaf_count();
    editor.click("essential:Height");
    editor.enter("2.5");
    editor.settle();
    EXPECT_GT(editor.work().live.tree()->leaf_count(), leaves);
    editor.click("essential:Height.reset");
    EXPECT_FALSE(editor.session().has_unsaved_changes());
}

TEST(OneSurface, ShowsOnAndSaysWhyWheneverTheWoodIsFused) {
    const Param& row = param_at("wood.fused");
    Document scarred = sapling();
    scarred.edits = {{.stem = 1, .scar = ScarKind::knot}};
    for (const Document& document : {sapling({"wood.age=0.3"}), scarred}) {
        EXPECT_EQ(effective_value(row, document), Value(true));
        EXPECT_THAT(row.why_idle(document), HasSubstr("has turned it on"));
    }
    EXPECT_EQ(effective_value(row, sapling()), Value(false));
    EXPECT_EQ(row.why_idle(sapling()), nullptr);
}

TEST(WindowPlace, IsMaximisedOnlyIfItsFrameWouldNotFitBesideTheTaskbar) {
    const ScreenArea laptop{{0, 40}, {1536, 824}};
    const WindowPlace small = place_window({1200, 700}, laptop, {8, 32}, {8, 8});
    EXPECT_FALSE(small.is_maximised);
    EXPECT_EQ(small.inside.corner, glm::ivec2(168, 114));
    const WindowPlace tall = place_window({1440, 800}, laptop, {8, 32}, {8, 8});
    EXPECT_TRUE(tall.is_maximised);
    EXPECT_EQ(tall.inside.corner.y, 72);
    EXPECT_EQ(tall.inside.size, glm::ivec2(1440, 784));
}

}  // namespace
}  // namespace tw::test
