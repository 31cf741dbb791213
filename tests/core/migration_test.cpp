// What an earlier release stored opens whole, and a new document has today's defaults.
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"
#include "core/structure/measure.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Migration, EachFormat2TreeKeepsItsWoodAndItsLeaves) {
    struct Stored {
        const char* name;
        std::size_t stems;
        double length;
        double height;
        std::size_t leaves;
    };
    // As `treewright info` gave them in format 2.
    const std::vector<Stored> all{
        {"grown", 1237, 959.581, 8.4346, 20853},    {"drawn", 4976, 128.418, 0.6890, 1059760},
        {"shaped", 4323, 1318.573, 4.3951, 157314}, {"layered", 1, 12.013, 12.0032, 15120},
        {"plain", 2272, 1400.947, 19.4535, 9148},   {"direction", 329, 10.929, 0.6222, 62790},
        {"games", 94, 86.850, 6.3884, 0},           {"layers", 638, 283.177, 3.4544, 23400},
        {"species", 701, 313.185, 3.3172, 26832},   {"wood", 1392, 929.904, 8.6292, 148754},
    };
    for (const Stored& stored : all) {
        SCOPED_TRACE(stored.name);
        const Document document = must(
            load_preset(source_path(fmt::format("tests/fixtures/format2_{}.json", stored.name))));
        const TreePtr tree = built(document);
        const Figures figures = measure(*tree->skeleton);
        std::size_t stems = 0;
        double length = 0;
        for (const auto& level : figures.levels) {
            stems += level.stems;
            length += level.length;
        }
        EXPECT_EQ(stems, stored.stems);
        EXPECT_NEAR(length, stored.length, 0.01);
        EXPECT_NEAR(figures.height, stored.height, 1e-3);
        // A shoot that just fits inside a shape may now just not.
        EXPECT_NEAR(
            tree->leaf_count(), stored.leaves,
            is_directed(document) || document.direction.above_ground ? 0.002 * stored.leaves : 0);
        EXPECT_EQ(changed_stages(must(read_preset(write_preset(document, {}), {})), document), 0);
    }
}

TEST(Migration, OnlyANewDocumentHasTheNewDefaults) {
    for (const int format : {1, 2, 3}) {
        const Document document = must(read_preset(
            fmt::format(
                R"({{"format": {}, "leaf": {{"image": "a.png"}}, "bark": {{"image": "b.png"}}}})",
                format),
            {}));
        EXPECT_EQ(document.direction.above_ground, format == 3);
        EXPECT_EQ(leaf_in(document).fit, format == 3);
        EXPECT_EQ(document.bark.whole_set, format == 3);
    }
    EXPECT_FALSE(must(grammar_file("axiom: F")).direction.above_ground);
}

TEST(Migration, OldLayersKeepTheirNumbersAndTheirLooks) {
    const Document document = must(read_preset(
        R"({"Leaves": -7, "format": 2, "leaf.colour": "#112233", "leaf": {"evergreen": true},
        "layers": [{"organ": "flower", "colour": "#ffffff"}, {"organ": "frond", "colour": "#ff0000"}, {"name": "leaf"}]})",
        {}));
    ASSERT_EQ(document.layers.size(), 6);
    EXPECT_EQ(document.layers[3].look.colour, rgb(0xffffff));
    const Layer& leaf = leaf_of(document.layers);
    EXPECT_EQ(std::tuple(leaf.on, leaf.organ.kind, leaf.place.count, leaf.look.colour, leaf.lasts),
              std::tuple(1, OrganKind::leaflet, 7, rgb(0x112233), true));
    EXPECT_EQ(document.layers[5].look.colour, rgb(0x47652a));
    EXPECT_FALSE(document.has_plain_leaves());
}

}  // namespace
}  // namespace tw::test
