// Preset files: what is stored, what is forgiven and what is refused.
#include "core/files/trees/preset.h"

#include <fmt/format.h>

#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "core/structure/measure.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Preset, FormatOneKeepsGivingTheSameTrees) {
    struct Fixture {
        const char* name;
        std::size_t stems;
        std::size_t leaves;
        float height;
        float width;
    };
    for (const Fixture& fixture : {Fixture{"weber_penn", 4661, 74568, 10.6877F, 13.2566F},
                                   Fixture{"growth", 1623, 3561, 15.9462F, 12.4240F},
                                   Fixture{"lsystem", 1671, 5013, 11.6019F, 12.9234F}}) {
        SCOPED_TRACE(fixture.name);
        const TreePtr tree = built(must(
            load_preset(source_path(fmt::format("tests/fixtures/format1_{}.json", fixture.name)))));
        EXPECT_EQ(tree->skeleton->stems.size(), fixture.stems);
        EXPECT_EQ(tree->leaf_count(), fixture.leaves);
        EXPECT_NEAR(measure(*tree->skeleton).height, fixture.height, 1e-3);
        EXPECT_NEAR(measure(*tree->skeleton).crown_width, fixture.width, 1e-3);
    }
}

TEST(Preset, EditsOfFormat1FindTheirStemsAndGiveTheSameShape) {
    const TreePtr tree = built(must(load_preset(source_path("tests/fixtures/format1_edits.json"))));
    EXPECT_THAT(tree->lost_edits, testing::IsEmpty());
    EXPECT_EQ(tree->skeleton->stems.size(), 4628);
    EXPECT_NEAR(measure(*tree->skeleton).height, 10.6877F, 1e-3);
    EXPECT_NEAR(measure(*tree->skeleton).crown_width, 13.9510F, 1e-3);
}

TEST(Preset, ReadsTheSameHoweverItWasSavedOrTyped) {
    const Document clean = with({}, {"Scale=12", "Levels=2", "Shape=flame",
                                     "direction.above_ground=off", "wood.keeps_apart=off"});
    for (const char* text : {
             "\xEF\xBB\xBF{\"format\":1,\r\n\"weber_penn\":{\"scale\":12,\"level_count\":2,"
             "\"shape\":5}}\r\n",
             R"({"format": 1, // A note.
                 "weber_penn": {"scale": "12", /* Another. */ "level_count": 2.0, "shape": "Flame"}})",
             R"({"format": 1.0, "Scale": 1.2e1, "Levels": 2, "weber_penn.shape": "flame"})",
         }) {
        EXPECT_EQ(changed_stages(must(read_preset(text, {})), clean), 0) << text;
    }
}

TEST(Preset, AFaultNamesTheFileTheFieldAndTheCause) {
    const Scratch folder;
    const std::vector<std::string_view> many_edits(400000, "{}");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not valid JSON"},
        {"{\"format\": 1,\n\"seed\": }", "line 2"},
        {"[1]", "not a Treewright preset"},
        {R"({"format": 2, "layers": [{"on": -1}]})", "of format 3"},
        {R"({"format": 4})", "newer Treewright"},
        {R"({"format": 1, "seed": 1, "seed": 2})", "\"seed\" appears twice"},
        {R"({"format": 1, "Scale": 1, "weber_penn": {"scale": 2}})",
         "weber_penn.scale is given twice"},
        {R"({"format": 1, "weber_penn": {"scael": 3}})", "nearest is 'weber_penn.scale'"},
        {R"({"format": 1, "weber_penn": {"scale": -3}})",
         "weber_penn.scale (Scale) cannot be '-3'"},
        {R"({"format": 1, "weber_penn": 3})", "weber_penn must be a group"},
        {R"({"format": 1, "name": null})", "name cannot be 'null'"},
        {std::string(100000, '['), "nests deeper"},
        {R"({"format": 1, "edits": [)" + fmt::to_string(fmt::join(many_edits, ",")) + "]}",
         "limit of 10,000"},
        {std::string(5 << 20, ' '), "past the limit"},
        {"\xFF\xFE{", "UTF-16"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(error_of(load_preset(folder.write("my tree.json", text))),
                    AllOf(HasSubstr("my tree.json"), HasSubstr(cause)));
    }
}

TEST(Preset, NamesItsFilesRelativeToItselfSoTheFolderCanMove) {
    const Scratch folder;
    folder.write("old/maps/bark.png", "");
    must(save_preset(sapling({"bark.image=" + folder / "old/maps/bark.png"}),
                     folder / "old/tree.json"));
    EXPECT_THAT(contents_of(folder / "old/tree.json"), HasSubstr("\"maps/bark.png\""));
    std::filesystem::rename(folder / "old", folder / "new");
    EXPECT_EQ(must(load_preset(folder / "new/tree.json")).bark.image, folder / "new/maps/bark.png");
}

TEST(Preset, OfANewerFormatIsNeverOverwritten) {
    const Scratch folder;
    const std::string path = folder.write("tree.json", R"({"format": 99})");
    EXPECT_THAT(error_of(save_preset({}, path)), HasSubstr("newer"));
    EXPECT_EQ(contents_of(path), R"({"format": 99})");
}

TEST(Preset, EveryBuiltInOneHasItsOwnNameAndADescription) {
    std::set<std::string> names;
    for (const Preset& species : built_in_presets()) {
        EXPECT_TRUE(names.insert(species.document.name).second) << species.id;
        EXPECT_FALSE(species.document.description.empty()) << species.id;
    }
    EXPECT_GE(names.size(), 20);
}

}  // namespace
}  // namespace tw::test
