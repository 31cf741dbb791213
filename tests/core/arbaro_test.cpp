// Arbaro's species files, in and out.
#include "core/files/trees/arbaro.h"

#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using testing::Contains;

std::string species_xml(std::string_view params, std::string_view name = "ash") {
    return fmt::format("<arbaro>\n<species name='{}'>\n{}</species>\n</arbaro>\n", name, params);
}

class Arbaro : public testing::Test {
protected:
    Document cfg(std::string_view text) { return must(read_arbaro_cfg(text, warnings)); }
    Document xml(std::string_view text) { return must(read_arbaro_xml(text, warnings)); }

    Warnings warnings;
};

TEST_F(Arbaro, WhatIsLeftOutTakesArbarosDefaults) {
    const Document document = xml(species_xml(""));
    const Document spelt_out = cfg(
        "species=ash\nShape=0\nLevels=3\nScale=10\nBaseSize=0.25\nRatio=0.05\nRatioPower=1\nFlare="
        "0.5\n"
        "Leaves=0\nLeafScale=0.2\nLeafScaleX=0.5\nLeafBend=0.3\nLeafStemLen=0.5\nLeafDistrib=4\n"
        "Smooth=0.5\nLeafShape=0\nPruneWidth=0.5\n0Length=1\n3Length=0.5\n0CurveRes=3\n1CurveRes="
        "3\n"
        "2CurveRes=1\n0DownAngle=0\n2DownAngle=30\n0Rotate=0\n3Rotate=120\n0Branches=1\n1Branches="
        "10\n"
        "3Branches=5\n0BranchDist=0\n1BranchDist=1\n");
    EXPECT_EQ(changed_stages(document, spelt_out), 0);
    EXPECT_EQ(document.seed, 13);
    EXPECT_TRUE(document.weber_penn.arbaro_mode);
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Arbaro, FilesAsPeopleSaveThemReadLikeCleanOnes) {
    const Document clean = cfg("species=frêne\nScale=7.5\nLevels=2");
    const std::string params =
        "<!-- size -->\r\n<param name=\"Scale\" value=\" 75E-1 \"/>\r\n<param value='2.0' "
        "name='Levels'></param>";
    std::string wide = "\xFF\xFE";
    for (const char letter : species_xml(params, "fr\xEAne")) wide += {letter, '\0'};
    for (const Document& document :
         {cfg("\xEF\xBB\xBF# Mine\r\n\r\n Species = frêne\r\nScale\t=7.5 # Tall\r\nLevels=2\r\n"),
          xml("\xEF\xBB\xBF" + species_xml(params, "fr&#234;ne")), xml(wide),
          xml("<?xml version='1.0' encoding='ISO-8859-1'?>" + species_xml(params, "fr\xEAne"))})
        EXPECT_EQ(changed_stages(document, clean), 0);
    EXPECT_THAT(warnings, ElementsAre());
    xml(species_xml("", "fr\xEAne"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not UTF-8")));
}

TEST_F(Arbaro, OddEntriesWarnAndTheRestLoads) {
    const WeberPenn tree =
        cfg("Scael=3\nTL_AGE=4\nFlare=1\nFlare=2\nBaseSize=7\nLobes=2.6\nRatio=0.02").weber_penn;
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("'Scael'"), HasSubstr("nearest is Scale")),
                                      HasSubstr("TL_AGE"), HasSubstr("Flare is given twice"),
                                      HasSubstr("Using 1"), HasSubstr("Using 3")));
    EXPECT_EQ(tree.flare, 2);
    EXPECT_EQ(tree.base_size, 1);
    EXPECT_EQ(tree.ratio, 0.02F);
}

TEST_F(Arbaro, WhatCannotBeReadNamesTheFileAndCause) {
    const Scratch folder;
    std::string many;
    for (int i = 0; i < 1001; ++i) many += "Odd=1\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"a.xml", species_xml("<param name='Scale' value='1,5'/>"), "(Scale) cannot be '1,5'"},
        {"b.xml", species_xml("<param name='Scale' value='NaN'/>"), "(Scale) cannot be 'NaN'"},
        {"c.xml", species_xml("<param name='Scale'/>"), "(Scale) cannot be ''"},
        {"d.XML", species_xml("<param name=Scale/>"), "line 3: it is not valid XML"},
        {"e.xml", "<svg/>", "not an Arbaro species"},
        {"f.cfg", "Scale=1\nLevels 3", "line 2: 'Levels 3' is not of the form"},
        {"g.cfg", "", "none of Arbaro's parameters"},
        {"h.cfg", many, "limit of 1,000"},
    };
    for (const auto& [name, text, cause] : cases)
        EXPECT_THAT(error_of(open_tree(folder.write(name, text), warnings)),
                    AllOf(HasSubstr(name), HasSubstr(cause)));
}

TEST_F(Arbaro, SpheresBecomeClosedBerriesOfTheLeafsSize) {
    const TreePtr tree = built(cfg("Leaves=5\nLeafShape=sphere\nLeafScaleX=1\nLeafStemLen=-0.5"));
    const Mesh& berry = *tree->geometry.lods[0].parts.back().mesh;
    float volume = 0;
    for (std::size_t i = 0; i < berry.index_count(); i += 3) {
        const auto corner = [&](std::size_t j) {
            return berry.vertices[berry.index(i + j)].position;
        };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    EXPECT_NEAR(volume, 0.317, 0.001);  // Of an icosahedron in a sphere one across.
    EXPECT_NEAR(berry.bounds().centre().z, 0, 1e-5);
}

TEST_F(Arbaro, ASpeciesSurvivesSavingWithNothingToReport) {
    const Document own =
        cfg("species=<\"A&B\">\nShape=8\nLeafShape=palm\nSmooth=0.25\n2Curve=-1e-7\n0Branches=4");
    EXPECT_EQ(changed_stages(xml(must(write_arbaro_xml(own, warnings))), own), 0);
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Arbaro, SavingSaysWhatTheFormatCannotHold) {
    const std::string text = must(write_arbaro_xml(
        preset("paper_black_oak", {"ZScale=2", "0Taper=3", "2Branches=-4"}), warnings));
    for (const char* loss :
         {"ZScale = 2", "0Taper = 3", "2Branches = -4", "own rules", "bark, leaf"})
        EXPECT_THAT(warnings, Contains(HasSubstr(loss)));
    EXPECT_THAT(text, AllOf(Not(HasSubstr("ZScale")), HasSubstr("\"0Taper\" value=\"2.999\""),
                            HasSubstr("\"Shape\" value=\"2\"")));
    EXPECT_THAT(error_of(write_arbaro_xml(preset("grown_tree"), warnings)),
                HasSubstr("only Weber-Penn"));
}

}  // namespace
}  // namespace tw::test
