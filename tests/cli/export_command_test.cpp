// The flags of treewright export, and the program's manners while it works.
#include "core/export/choices.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(ExportCommand, ATargetSetsTheOptionsAndAFlagOverrulesIt) {
    const Scratch folder;
    EXPECT_EQ(treewright({"export", "low_poly_conifer", "--target", "godot3", "--set",
                          "lod.texture_size=128", "-o", folder / "a.glb"})
                  .err,
              "");
    EXPECT_THAT(folder.names(), testing::IsSupersetOf({"a_LOD0.glb", "a_LOD3.glb", "a.glb.json",
                                                       "treewright_tree.gd"}));
    EXPECT_EQ(treewright({"export", "low_poly_conifer", "--wind", "none", "--target", "web",
                          "--lod", "2", "-o", folder / "b.glb"})
                  .err,
              "");
    EXPECT_THAT(
        contents_of(folder / "b.glb"),
        AllOf(HasSubstr("COLOR_0"), Not(HasSubstr("TEXCOORD_1")), Not(HasSubstr("MSFT_lod"))));
}

TEST(ExportCommand, EveryChoiceOfTheDialogIsAFlag) {
    const std::string help = treewright({"export", "--help"}).out;
    for (const ExportRow& row : export_rows())
        EXPECT_THAT(help,
                    HasSubstr(row.key == "leaves" ? "--no-leaves" : fmt::format("--{}", row.key)));
    const Scratch folder;
    const Outcome fitting = treewright({"export", "monopodial_tree", "--up", "Z", "--unit", "in",
                                        "--skeleton", "-o", folder / "a.obj"});
    EXPECT_EQ(fitting.err, "");
    EXPECT_EQ(
        treewright({"export", "monopodial_tree", "--texture-size", "256", "-o", folder / "b.obj"})
            .err,
        "");
    EXPECT_EQ(image_in(folder / "b.obj.bark.png").width, 256);
    EXPECT_THAT(contents_of(folder / "a.obj").substr(0, 99),
                AllOf(HasSubstr("inches, Z up"), HasSubstr("skeleton")));
    EXPECT_THAT(treewright({"export", "saguaro", "--unit", "cm", "-o", folder / "a.glb"}).err,
                HasSubstr("--unit is ignored. This format is always in metres"));
    EXPECT_THAT(treewright({"export", "saguaro", "--wind", "gale", "-o", folder / "a.glb"}).err,
                HasSubstr("--wind cannot be 'gale': it must be one of none, data, bones"));
}

TEST(ExportCommand, SeedsGiveAFileEachWithItsRecipe) {
    const Scratch folder;
    EXPECT_EQ(treewright({"export", "saguaro", "--seeds", "3-4", "-o", folder / "a.glb"}).out,
              fmt::format("{0}3.glb\n{0}4.glb\n", folder / "a_seed"));
    EXPECT_EQ(treewright({"render", "saguaro", "--seeds", "3-4", "--size", "40x40", "-o",
                          folder / "a.png"})
                  .status,
              0);
    EXPECT_EQ(preset(folder / "a_seed4.png").seed, 4);
    EXPECT_NE(image_in(folder / "a_seed3.png"), image_in(folder / "a_seed4.png"));
    EXPECT_EQ(
        treewright({"export", "saguaro", "--seeds", "1-2", "--seed", "1", "-o", folder / "a.glb"})
            .status,
        2);
}

TEST(ExportCommand, AnArbaroFilesWarningsGoToStandardError) {
    const Scratch folder;
    const Outcome outcome = treewright(
        {"export", folder.write("a.cfg", "Scale=3\nColour=red"), "-o", folder / "a.xml"});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning"), HasSubstr("a.cfg: 'Colour'")));
    EXPECT_EQ(preset(folder / "a.xml").weber_penn.scale, 3);
}

TEST(ExportCommand, ATerminalGetsAProgressBar) {
    SKIP_ON_WINDOWS("It needs Unix's terminals and signals.");
    const Scratch folder;
    // The names reach the shell that script starts as variables.
    const Outcome outcome =
        Process({"env", std::string("PROGRAM=") + TREEWRIGHT_PROGRAM, "FILE=" + folder / "a.glb",
                 "SHELL=/bin/sh", "script", "-qec",
                 R"("$PROGRAM" export black_oak --seeds 1-4 -o "$FILE")", "/dev/null"})
            .wait();
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\\[#+ *\\] +[0-9]+%"));
}

TEST(ExportCommand, AnInterruptLeavesOnlyWholeFiles) {
    SKIP_ON_WINDOWS("It needs Unix's terminals and signals.");
    const Scratch folder;
    Process program(
        {TREEWRIGHT_PROGRAM, "export", "black_oak", "--seeds", "1-9999", "-o", folder / "a.obj"});
    wait_for("a first file", [&] { return !folder.names().empty(); });
    program.interrupt();
    EXPECT_EQ(program.wait().status, -1);
    EXPECT_THAT(folder.names(), testing::Each(Not(HasSubstr(".part"))));
}

TEST(ExportCommand, OpensBlenderOnFilesOfAnyNameSideBySide) {
    SKIP_ON_WINDOWS("A shell script stands in for Blender.");
    const Scratch folder;
    // It runs the real Blender with no window, and has it say what its scene then holds.
    const std::string stand_in = folder.write("bin/blender", R"sh(#!/bin/sh
        PATH=/usr/bin:/bin blender --background --factory-startup "$1" "$2" --python-expr \
            'import bpy; print(sorted((it.name, it.matrix_world[0][3] > 1) for it in bpy.data.objects))' \
            "$3" "$4" "$5" > "$0.part" 2>&1
        /bin/mv "$0.part" "$0.said")sh");
    std::filesystem::permissions(stand_in, std::filesystem::perms::owner_all);
    const auto run = [&](const std::string& search_path) {
        return Process({"env", "PATH=" + search_path, "XDG_CONFIG_HOME=" + folder / "",
                        TREEWRIGHT_PROGRAM, "export", "saguaro", "--seeds", "1-2",
                        "--open-in-blender", "-o", folder / "-it's \"$(a)\"; é.glb"})
            .wait();
    };
    EXPECT_THAT(run(folder / "nowhere").err, HasSubstr("cannot find Blender"));
    ASSERT_EQ(run(folder / "bin").status, 0);
    wait_for("Blender", [&] { return std::filesystem::exists(stand_in + ".said"); });
    EXPECT_THAT(contents_of(stand_in + ".said"),
                AllOf(HasSubstr("True), ('saguaro', False), ('saguaro.001', True)]"),
                      Not(HasSubstr("Cube")), Not(HasSubstr("Traceback"))));
}

}  // namespace
}  // namespace tw::test
