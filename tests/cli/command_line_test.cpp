// The commands, their output and their exit status.
#include "core/base/image/mipmaps.h"
#include "core/base/params/json.h"
#include "core/document/table/table.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Json json_from(const std::vector<std::string>& arguments) {
    const Outcome outcome = treewright(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
}

TEST(CommandLine, ListsPresetsWithTheIdFirst) {
    const std::string list = fmt::format("\n{}", treewright({"presets"}).out);
    for (const char* id : {"black_oak", "black_tupelo", "quaking_aspen", "weeping_willow"})
        EXPECT_THAT(list, HasSubstr(fmt::format("\n{} ", id)));
}

TEST(CommandLine, ListsEveryParameter) {
    const Json rows = json_from({"parameters", "--json"});
    ASSERT_EQ(rows.size(), all_params().size());
    for (const Json& row : rows) {
        for (const char* field : {"key", "alias", "type", "min", "max", "default", "unit", "help"})
            ASSERT_TRUE(row.contains(field));
    }
    EXPECT_THAT(treewright({"parameters"}).out, HasSubstr("1DownAngle"));
}

TEST(CommandLine, InfoFollowsTheSeedAndSettings) {
    const Json info =
        json_from({"info", "paper_black_oak", "--json", "--seed", "-3", "--set", "Scale=20",
                   "--set", "weber_penn.scale_variation=0", "--threads", "1"});
    EXPECT_EQ(info["generator"], "weber_penn");
    EXPECT_EQ(info["seed"], -3);
    EXPECT_EQ(info["scale"], 20);
    EXPECT_EQ(info["levels"][0]["stems"], 23);
    EXPECT_NEAR(info["height"].get<float>(), 23, 2);
    EXPECT_GT(info["lods"][0]["triangles"], 2 * info["leaves"].get<int>());
    EXPECT_EQ(json_from({"info", "black_oak", "--json", "--no-leaves"})["leaves"], 0);
}

TEST(CommandLine, AnExportedPresetIsTheSameTree) {
    const Scratch folder;
    ASSERT_EQ(
        treewright({"export", "quaking_aspen", "--seed", "9", "-o", folder / "é 1.JSON"}).status,
        0);
    EXPECT_EQ(json_from({"info", folder / "é 1.JSON", "--json"}),
              json_from({"info", "quaking_aspen", "--seed", "9", "--json"}));
}

TEST(CommandLine, AGrammarFileOpensAndInfoGivesItsWord) {
    const Scratch folder;
    const Json algae =
        json_from({"info", folder.write("algae.LSYS", "axiom: A\niterations: 4\nA -> AB\nB -> A\n"),
                   "--json"});
    EXPECT_EQ(algae["generator"], "lsystem");
    EXPECT_EQ(algae["word"], "ABAABABA");
    EXPECT_EQ(algae["height"], 0);
    EXPECT_EQ(treewright({"export", folder / "algae.LSYS", "-o", folder / "a.obj"}).status, 1);
    EXPECT_TRUE(json_from({"info", "lsystem_plant", "--json"}).contains("word"));
    EXPECT_FALSE(json_from({"info", "lsystem_plant", "--json", "--set", "lsystem.iterations=8"})
                     .contains("word"));
}

TEST(CommandLine, BenchReportsItsWork) {
    const Json bench = json_from({"bench", "monopodial_tree", "--json"});
    EXPECT_TRUE(bench["median_ms"].is_number());
    EXPECT_EQ(bench["triangles"],
              json_from({"info", "monopodial_tree", "--json"})["lods"][0]["triangles"]);
    EXPECT_GT(bench["bytes"], bench["triangles"]);
}

TEST(CommandLine, RendersWithNoDisplayFromAnyFolder) {
    SKIP_ON_WINDOWS("It always has a desktop.");
    const Scratch folder;
    const Outcome outcome =
        Process({"env", "-u", "DISPLAY", "-C", folder / "", TREEWRIGHT_PROGRAM, "render",
                 "quaking_aspen", "--size", "96x128", "--transparent", "-o", "tree.png"})
            .wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Image image = image_in(folder / "tree.png");
    EXPECT_EQ(image.width, 96);
    EXPECT_EQ(image.height, 128);
    EXPECT_NEAR(coverage(image), 0.3, 0.25);
}

TEST(CommandLine, BudgetsReachInfoExportAndTheSheet) {
    const Scratch folder;
    const Json lods = json_from({"info", "fan_palm", "--json", "--triangles", "900,200"})["lods"];
    ASSERT_EQ(lods.size(), 4);
    EXPECT_LE(lods[2]["triangles"], 200);
    EXPECT_EQ(treewright({"export", "fan_palm", "--triangles", "200", "--lod", "all", "-o",
                          folder / "a.ply"})
                  .out,
              fmt::format("{0}0.ply\n{0}1.ply\n{0}2.ply\n", folder / "a_LOD"));
    EXPECT_THAT(contents_of(folder / "a_LOD2.ply"), HasSubstr("TextureFile a_LOD2.ply.cards.png"));
    ASSERT_EQ(treewright({"render", "fan_palm", "--lod", "all", "--size", "500x200",
                          "--transparent", "-o", folder / "a.png"})
                  .status,
              0);
    const Image sheet = image_in(folder / "a.png");
    EXPECT_EQ(sheet.width, 500);
    EXPECT_TRUE(std::ranges::any_of(std::span(sheet.cells).first(500 * 14), [](Pixel pixel) {
        return pixel.colour.g > 100;
    })) << "no label";
}

TEST(CommandLine, AMissingBarkImageStopsAnExport) {
    const Scratch folder;
    const Outcome outcome =
        treewright({"export", "monopodial_tree", "--bark", "gone.png", "-o", folder / "a.obj"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("bark.image"), HasSubstr("gone.png")));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.obj"));
}

TEST(CommandLine, BadInputExitsWithOneAndTheCause) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"info", "black_oke"}, "nearest is 'black_oak'"},
        {{"info", "gone.json"}, "gone.json"},
        {{"export", "black_oak", "-o", "a.obj", "--lod", "7"}, "0 to 3, billboard or all"},
        {{"render", "black_oak", "-o", "a.png", "--forest", "100001"}, "from 1 to 100000"},
        {{"info", "black_oak", "--set", "Levels=40"}, "from 1 to 9"},
        {{"info", "paper_black_oak", "--set", "Leaves=5000"}, "too large"},
        {{"render", "black_oak", "-o", "a.png", "--size", "9000x2"}, "8192"},
        {{"render", "black_oak", "-o", "a.jpg"}, ".png"},
        {{"export", "black_oak", "-o", "/no/such/folder/a.json"}, "/no/such/folder/a.json"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = treewright(arguments);
        EXPECT_EQ(outcome.status, 1) << cause;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST(CommandLine, WrongUsageExitsWithTwo) {
    EXPECT_EQ(treewright({"info"}).status, 2);
    EXPECT_EQ(treewright({"export", "black_oak"}).status, 2);
    EXPECT_EQ(treewright({"info", "black_oak", "--colour"}).status, 2);
    EXPECT_EQ(treewright({"--help"}).status, 0);
}

}  // namespace
}  // namespace tw::test
