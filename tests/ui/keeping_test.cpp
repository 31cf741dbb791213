// The ways in which the editor keeps work and settings, through real ImGui frames and input.
#include "core/document/table/table.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class Keeping : public testing::Test {
protected:
    Scratch folder;
    std::optional<Driver> running;

    // Whatever was running ends as in a crash.
    Driver& start() { return running.emplace(sapling(), folder); }
    std::vector<Path> copies() const { return files_in(folder / ".home/recovery", ".json"); }
    std::string write_image(const char* name, Colour colour) const {
        Image image(8, 8);
        std::ranges::fill(image.cells, Pixel{colour, 255});
        return folder.write(name, encode_png(image));
    }
};

TEST_F(Keeping, TheHistoryListGoesToAnyStepAndBack) {
    Driver& editor = start();
    std::vector<int> seeds;
    for (int step = 0; step < 3; ++step) {
        seeds.push_back(editor.document().seed);
        editor.press("Ctrl+R");
    }
    for (const int step : {0, 2, 1}) {
        editor.click("history");
        editor.click(fmt::format("history:{}", step));
        EXPECT_EQ(editor.document().seed, seeds[step]);
        EXPECT_EQ(editor.title().starts_with('*'), step > 0);
    }
}

TEST_F(Keeping, OpeningAnotherTreeAsksFirst) {
    Driver& editor = start();
    editor.press("Ctrl+R");
    const int seed = editor.document().seed;
    for (const char* answer : {"unsaved.cancel", "unsaved.save"}) {
        EXPECT_EQ(editor.document().seed, seed);
        editor.click("presets");
        editor.click("gallery.tropical");
        editor.click("preset:baobab");
        editor.click(answer);
    }
    editor.enter("kept");
    EXPECT_EQ(must(load_preset(folder / "kept.json")).seed, seed);
    EXPECT_EQ(editor.document().name, preset("baobab").name);
}

TEST_F(Keeping, ARecoveryCopyFollowsEachChangeWithinFiveSecondsAndIsOffered) {
    Driver& first = start();
    first.press("Ctrl+S");
    first.enter("mine");
    for (int change = 0; change < 2; ++change) {
        first.press("Ctrl+R");
        first.frames(40);
        EXPECT_EQ(must(load_preset(copies().at(0))).seed, first.document().seed);
    }
    const Document unsaved = first.document();
    EXPECT_TRUE(start().shows("recovery.restore"));

    // An offer that gets no answer is made again.
    Driver& editor = start();
    editor.click("recovery.restore");
    EXPECT_EQ(changed_stages(editor.document(), unsaved), 0);
    EXPECT_EQ(editor.title(), "*Black Tupelo (mine.json) - Treewright");
    editor.press("Ctrl+S");
    editor.frames(40);
    EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(Keeping, ASaveAsksBeforeItReplacesAnotherEditorsWork) {
    const Path file = folder / "mine.json";
    const auto seed_on_disk = [&] { return must(load_preset(file)).seed; };
    Driver& first = start();
    first.press("Ctrl+S");
    first.enter("mine");
    first.press("Ctrl+R");
    must(save_preset(sapling({"seed=-5"}), file));
    first.press("Ctrl+S");
    first.click("conflict.cancel");
    first.frames(40);

    // Work that is recovered after a crash has not seen the other's either.
    Driver& editor = start();
    editor.click("recovery.restore");
    editor.press("Ctrl+S");
    EXPECT_EQ(seed_on_disk(), -5);
    editor.click("conflict.replace");
    EXPECT_EQ(seed_on_disk(), editor.document().seed);
    editor.press("Ctrl+R");
    editor.press("Ctrl+S");
    EXPECT_EQ(seed_on_disk(), editor.document().seed);

    must(save_preset(sapling({"seed=-6"}), file));
    editor.press("Ctrl+S");
    editor.click("conflict.save_as");
    editor.enter("other");
    EXPECT_EQ(seed_on_disk(), -6);
    EXPECT_EQ(must(load_preset(folder / "other.json")).seed, editor.document().seed);
}

TEST_F(Keeping, RenamingKeepsTheCameraAndOpeningFramesTheTree) {
    Driver& editor = start();
    editor.point_at(editor.place_of("viewport"));
    editor.wheel(5);
    const Camera close = editor.work().view.camera;
    editor.session().edit(param_at("name"), std::string("Ash"));
    editor.settle();
    EXPECT_EQ(editor.work().view.camera, close);
    editor.session().adopt({{}, with(editor.document(), {"Scale=40"})});
    editor.settle();
    EXPECT_GT(editor.work().view.camera.distance, 2 * close.distance);
}

TEST_F(Keeping, AWholeGrammarPastedIntoTheRulesFillsInTheFields) {
    Driver& editor = running.emplace(preset("lsystem_plant"), folder);
    editor.click("page:Tree");
    editor.session().edit(param_at("lsystem.rules"), std::string("n=3,δ=30°\nF\nF → F[+F]F"));
    editor.settle();
    editor.click("grammar.take");
    const LSystem& system = editor.document().lsystem;
    EXPECT_EQ(std::tuple(system.axiom, system.iterations, system.angle, system.rules),
              std::tuple("F", 3, 30, "F → F[+F]F"));
}

TEST_F(Keeping, TextIsPaintedAtTheFramebuffersDensity) {
    Driver& editor = start();
    const ui::Rect usual = editor.area_of("export");
    theme::apply(1, 2);
    ImGui::GetIO().Fonts->Build();
    editor.frames();
    EXPECT_EQ(ImGui::GetIO().Fonts->Fonts[0]->FontSize, 2 * theme::em());
    EXPECT_LT(glm::distance(editor.area_of("export").upper, usual.upper), 3);
}

TEST_F(Keeping, ACopyCanBeDiscardedButNotWhileItsOwnerRuns) {
    Driver& first = start();
    first.press("Ctrl+R");
    first.frames(10);
    EXPECT_EQ(
        ui::Recovery(first.work().services, first.session(), first.work().notices).left_behind(),
        nullptr);
    start().click("recovery.discard");
    EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(Keeping, RecentFilesThePageAndThePanelsWidthOutliveTheRun) {
    Driver& first = start();
    first.press("Ctrl+R");
    const int seed = first.document().seed;
    first.press("Ctrl+S");
    first.enter("mine");
    const float edge = first.place_of("splitter").x;
    first.drag("splitter", {120, 0});
    first.click("page:Bark");
    first.press("Ctrl+Q");

    Driver& editor = start();
    EXPECT_NEAR(editor.place_of("splitter").x, edge + 120, 2);
    EXPECT_TRUE(editor.shows("bark.image"));
    editor.click("menu:File");
    editor.click("menu:Open recent");
    editor.click("recent:" + folder / "mine.json");
    EXPECT_EQ(editor.document().seed, seed);
}

TEST_F(Keeping, EachKindOfDroppedFileGoesWhereItBelongs) {
    Driver& editor = start();
    editor.drop(folder.write("pole.lsys", "axiom: F(3)\n"));
    EXPECT_EQ(editor.document().generator, Generator::lsystem);
    must(save_preset(sapling({"seed=77"}), folder / "other.json"));
    editor.drop(folder / "other.json");
    EXPECT_EQ(editor.document().seed, 77);
    editor.drop(write_image("red.PNG", {200, 0, 0}));
    editor.click("drop:leaf.image");
    EXPECT_EQ(leaf_in(editor.document()).image, folder / "red.PNG");
    editor.drop(folder.write("leaf.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    editor.click("drop:leaf.mesh");
    EXPECT_EQ(leaf_in(editor.document()).mesh, folder / "leaf.obj");
    EXPECT_FALSE(editor.shows("error_notice"));
    editor.drop(folder.write(
        "dusk.HDR", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + std::string(32, '\x80')));
    EXPECT_EQ(editor.document().scene.sky_image, folder / "dusk.HDR");
    editor.settle();
    EXPECT_NE(editor.work().live.tree()->sky, nullptr);
    editor.drop(folder.write("notes.doc", "Not a tree"));
    EXPECT_TRUE(editor.shows("error_notice"));
    EXPECT_EQ(editor.document().seed, 77);
}

TEST_F(Keeping, ATextureThatChangesOnDiskIsReadAgain) {
    Driver& editor = start();
    const Path file = write_image("leaf.png", {200, 0, 0});
    editor.drop(file);
    editor.click("drop:leaf.image");
    editor.settle();
    const TreePtr before = editor.work().live.tree();
    write_image("leaf.png", {0, 0, 200});
    std::filesystem::last_write_time(file, time_of(file) + std::chrono::seconds(2));
    editor.frames(10);
    editor.settle();
    const Colour mean = editor.work()
                            .live.tree()
                            ->materials[before->roles.leaves]
                            .colour->mips.back()
                            .cells[0]
                            .colour;
    EXPECT_GT(mean.b, mean.r + 100);
    EXPECT_EQ(editor.work().live.tree()->skeleton, before->skeleton);
}

TEST_F(Keeping, ACopyInYourPresetsLeavesTheTreeWithItsOwnFileAndFolder) {
    Driver& editor = start();
    editor.press("Ctrl+S");
    editor.enter("mine");
    editor.press("Ctrl+R");
    editor.click("menu:File");
    editor.click("item:save_preset");
    editor.enter("copy");
    EXPECT_EQ(must(load_preset(folder / ".home/presets/copy.json")).seed, editor.document().seed);
    EXPECT_EQ(editor.title(), "*Black Tupelo (mine.json) - Treewright");
    editor.press("Ctrl+O");
    EXPECT_TRUE(editor.shows("file:mine.json"));
}

TEST_F(Keeping, TheBrowserMakesAFolderToSaveIn) {
    Driver& editor = start();
    editor.press("Ctrl+S");
    editor.click("browser.new_folder");
    editor.enter("oaks");
    editor.enter("first");
    EXPECT_TRUE(load_preset(folder / "oaks/first.json"));
}

TEST_F(Keeping, TheBrowserFiltersAndGoesToItsPlaces) {
    must(make_private_folder(folder / "inner"));
    for (const char* name : {"a.json", "b.lsys", "c.txt"}) folder.write(name, "");
    Driver& editor = start();
    const auto listed = [&] {
        std::string letters;
        for (const std::string name : {"a.json", "b.lsys", "c.txt"}) {
            if (editor.shows("file:" + name)) letters += name[0];
        }
        return letters;
    };
    editor.press("Ctrl+O");
    editor.click("file:inner");
    EXPECT_EQ(listed(), "");
    editor.click("place:Here");
    EXPECT_EQ(listed(), "ab");
    for (const auto& [filter, letters] : {std::pair{".lsys", "b"}, {"*", "abc"}}) {
        editor.click("browser.filter");
        editor.click(fmt::format("browser.filter={}", filter));
        EXPECT_EQ(listed(), letters);
    }
}

}  // namespace
}  // namespace tw::test
