// The editor's workflows, through real ImGui frames and input.
#include <latch>

#include <imgui_internal.h>

#include "core/base/embedded.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class EditorTest : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling(), folder};

    void SetUp() override { editor.click("page:Tree"); }

    float scale() { return editor.document().weber_penn.scale; }
    void type_into(std::string_view key, const std::string& text) {
        editor.click(key);
        editor.enter(text);
        editor.settle();
    }
};

TEST(Editor, EveryParameterHasAControl) {
    const Scratch folder;
    Driver editor(sapling(), folder, {1440, 4000});
    std::set<std::string> missing;
    // FoliagePage.EveryRowThatIsNotIdleHasAControl has those of the layers.
    for (const Param& param : all_params()) {
        if (!param.has(trait::kIsView)) missing.insert(param.key);
    }
    const auto look = [&] {
        for (int pass = 0; pass < 2; ++pass) {
            std::erase_if(missing, [&](const std::string& key) { return editor.shows(key); });
            for (const char* name :
                 {"Advanced", "Several trunks", "Damage", "Outline", "Bark's history", "Stylised",
                  "Finished crown", "More wind", "Lamp 1", "Lamp 2"}) {
                const std::string section = fmt::format("section:{}", name);
                if (editor.shows(section)) editor.click(section);
            }
        }
    };
    for (const Choice& generator : param_at("generator").choices) {
        editor.click("page:Tree");
        editor.click(fmt::format("generator={}", generator.name));
        for (const char* name : {"Tree", "Trunk", "Branches", "Pruning", "By hand", "Foliage",
                                 "Wood", "Bark", "LODs", "Scene", "View"}) {
            const std::string page = fmt::format("page:{}", name);
            for (const std::string& place : Settings{page, "level:1", "level:2", "level:3"}) {
                if (editor.shows(place)) editor.click(place);
                look();
            }
        }
    }
    editor.session().change(preset(source_path("tests/fixtures/format3_scan.json").string()), "");
    for (const char* page : {"page:Essentials", "page:Tree"}) {
        editor.click(page);
        look();
    }
    EXPECT_THAT(missing, testing::IsEmpty());
}

TEST_F(EditorTest, TheTreeFollowsWhileTheSliderIsStillHeld) {
    const Vec2 start = editor.place_of("weber_penn.scale");
    editor.point_at(start);
    editor.hold(true);
    float shown = 5;
    for (const float pixels : {10.F, 20.F, 30.F}) {
        editor.point_at(start + Vec2(pixels, 0));
        editor.settle();
        EXPECT_GT(editor.work().live.tree()->skeleton->scale, shown);
        shown = editor.work().live.tree()->skeleton->scale;
    }
}

TEST_F(EditorTest, AWholeDragIsOneUndoStep) {
    editor.drag("weber_penn.scale", {40, 0});
    const float dragged = scale();
    EXPECT_GT(dragged, 10);
    editor.press("Ctrl+Z");
    EXPECT_EQ(scale(), 5);
    EXPECT_EQ(editor.session().history().undoable(), nullptr);
    editor.press("Ctrl+Shift+Z");
    EXPECT_EQ(scale(), dragged);
}

TEST_F(EditorTest, AValueCanBeTypedPastTheSliderAndReset) {
    type_into("weber_penn.scale", "62.5 m");
    EXPECT_EQ(scale(), 62.5F);
    editor.click("weber_penn.scale.reset");
    EXPECT_EQ(scale(), 5);
}

TEST_F(EditorTest, ABadValueIsExplainedAndChangesNothing) {
    type_into("weber_penn.scale", "900");
    EXPECT_EQ(scale(), 5);
    EXPECT_TRUE(editor.shows("error_notice"));
}

TEST_F(EditorTest, AValueAndItsVariationShareARow) {
    EXPECT_EQ(editor.place_of("weber_penn.scale").y,
              editor.place_of("weber_penn.scale_variation").y);
}

TEST_F(EditorTest, RestingOnAControlExplainsIt) {
    editor.point_at(editor.place_of("weber_penn.ratio"));
    editor.frames(10);
    const ImGuiWindow* tooltip = ImGui::FindWindowByName("##Tooltip_00");
    EXPECT_TRUE(tooltip != nullptr && tooltip->Active);
}

TEST(Essentials, EachActsOverItsWholeSliderAndHasItsPictures) {
    for (const Preset& own : built_in_presets()) {
        for (const Essential& essential : controls_for(own.document).essentials) {
            const Range allowed = param_at(essential.lead).range;
            EXPECT_GE(essential.span.min, allowed.min) << essential.lead;
            EXPECT_LE(essential.span.max, allowed.max) << essential.lead;
            EXPECT_NE(find_embedded(embedded_controls(), essential.lead), "") << essential.lead;
        }
    }
}

TEST_F(EditorTest, RestingOnAMainControlAsksForItsPictures) {
    editor.point_at(editor.place_of("weber_penn.ratio"));
    editor.frames(10);
    ASSERT_EQ(editor.wanted_thumbnails().size(), 1);
    EXPECT_EQ(editor.wanted_thumbnails()[0]->supplied,
              find_embedded(embedded_controls(), "weber_penn.ratio"));
}

TEST_F(EditorTest, AFailedBuildKeepsTheLastGoodTreeAndSaysWhy) {
    const TreePtr good = editor.work().live.tree();
    editor.click("page:Trunk");
    type_into("weber_penn.levels.0.splits", "20");
    EXPECT_EQ(editor.work().live.tree()->skeleton, good->skeleton);
    EXPECT_TRUE(editor.shows("build_error"));
    editor.press("Ctrl+Z");
    editor.settle();
    EXPECT_FALSE(editor.shows("build_error"));
}

TEST_F(EditorTest, ChoosingAPresetOrASeedCanBeUndone) {
    editor.click("presets");
    editor.click("gallery.tropical");
    editor.click("preset:baobab");
    const int seed = editor.document().seed;
    editor.press("Ctrl+R");
    EXPECT_NE(editor.document().seed, seed);
    EXPECT_EQ(editor.document().name, preset("baobab").name);
    editor.press("Ctrl+Z");
    editor.press("Ctrl+Z");
    EXPECT_EQ(changed_stages(editor.document(), sapling()), 0);
}

TEST_F(EditorTest, TheMouseOrbitsZoomsAndPansAndFFrames) {
    const Camera& camera = editor.work().view.camera;
    const Camera first = camera;
    editor.wheel(0);
    editor.point_at(editor.place_of("viewport"));
    editor.wheel(3);
    EXPECT_LT(camera.distance, first.distance);
    for (const int button : {1, 2}) {
        const Vec3 target = camera.target;
        editor.drag("viewport", {50, 0}, button);
        EXPECT_LT(camera.target.x, target.x);
    }
    editor.press("F");
    EXPECT_EQ(camera.target, first.target);
    editor.drag("viewport", {100, 0});
    EXPECT_LT(camera.azimuth, first.azimuth - 10);
}

TEST_F(EditorTest, SavesAndOpens) {
    type_into("weber_penn.scale", "7");
    EXPECT_TRUE(editor.title().starts_with('*'));
    editor.press("Ctrl+S");
    editor.enter("my tree");
    EXPECT_EQ(editor.title(), "Black Tupelo (my tree.json) - Treewright");
    type_into("weber_penn.scale", "8");
    editor.press("Ctrl+S");
    EXPECT_EQ(must(load_preset(folder / "my tree.json")).weber_penn.scale, 8);

    type_into("weber_penn.scale", "9");
    editor.press("Ctrl+O");
    editor.click("file:my tree.json");
    editor.click("browser.accept");
    editor.click("unsaved.discard");
    EXPECT_EQ(scale(), 8);
}

TEST_F(EditorTest, AsksBeforeReplacingAFile) {
    folder.write("old.json", "precious");
    editor.press("Ctrl+Shift+S");
    editor.enter("old.json");
    EXPECT_EQ(contents_of(folder / "old.json"), "precious");
    editor.click("browser.accept");
    EXPECT_TRUE(load_preset(folder / "old.json"));
}

TEST_F(EditorTest, OpeningABrokenFileKeepsTheTree) {
    folder.write("broken.json", "{");
    editor.press("Ctrl+O");
    editor.enter("broken.json");
    EXPECT_TRUE(editor.shows("error_notice"));
    EXPECT_EQ(changed_stages(editor.document(), sapling()), 0);
}

TEST_F(EditorTest, QuittingWaitsForAWriteAndStopsIfItFails) {
    using ui::Tone;
    for (const Tone outcome : {Tone::error, Tone::done}) {
        std::latch finish(1);
        editor.work().jobs.start("Exporting", [&](const Progress&) {
            finish.wait();
            return ui::Notices{{"It ended", outcome}};
        });
        editor.press("Ctrl+Q");
        EXPECT_FALSE(editor.work().quits());
        finish.count_down();
        editor.settle();
        EXPECT_EQ(editor.work().quits(), outcome == Tone::done);
    }
}

TEST_F(EditorTest, QuittingWithChangesAsksFirst) {
    editor.press("Ctrl+R");
    editor.press("Ctrl+Q");
    editor.click("unsaved.cancel");
    EXPECT_FALSE(editor.work().quits());
    editor.press("Ctrl+Q");
    editor.click("unsaved.save");
    editor.enter("kept");
    EXPECT_TRUE(editor.work().quits());
    EXPECT_THAT(folder.names(), ElementsAre(".home", "kept.json"));
}

}  // namespace
}  // namespace tw::test
