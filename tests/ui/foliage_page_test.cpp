// The Foliage page, worked with the mouse.
#include "core/base/geometry/flat_part.h"
#include "core/document/table/table.h"
#include "core/tree/extent.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"
#include "ui/layout/sections.h"

namespace tw::test {
namespace {

Document sparse_apple(const Settings& settings = {}) {
    return with(preset("apple", {"1Branches=3", "2Branches=3", "wood.fused=false"}), settings);
}

std::size_t leaves_in(Driver& editor) {
    editor.settle();
    return editor.work().live.tree()->leaf_count();
}

TEST(FoliagePage, AddsDuplicatesHidesAndRemovesEachAsOneStepOfUndo) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    const std::size_t plain = leaves_in(editor);
    editor.click("page:Foliage");
    EXPECT_TRUE(editor.shows("weber_penn.leaves"));
    editor.click("layer.add");
    editor.click("layer.add=Leafy shoots");
    const std::size_t one = leaves_in(editor);
    EXPECT_GT(one, plain);
    EXPECT_FALSE(editor.shows("weber_penn.leaves"));
    EXPECT_EQ(leaf_in(editor.document()).colour, leaf_in(sapling()).colour);
    const Image first = editor.uploaded;
    editor.point_at(editor.place_of("specimen"));
    EXPECT_FALSE(editor.uploaded == first);

    editor.click("layer.duplicate");
    EXPECT_GT(leaves_in(editor), one);
    editor.drag("layers.2.density", {30, 0});
    EXPECT_GT(editor.document().layers[2].wood.density, editor.document().layers[0].wood.density);
    editor.click("layer:2.eye");
    EXPECT_EQ(leaves_in(editor), one);
    editor.click("layer.remove");
    EXPECT_EQ(editor.document().layers.size(), 2);
    for (int step = 0; step < 5; ++step) editor.press("Ctrl+Z");
    EXPECT_EQ(leaves_in(editor), plain);
}

TEST(FoliagePage, MakesARacemeOfFivePetalledFlowers) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    editor.click("page:Foliage");
    editor.click("layer.add");
    editor.type("bare");
    editor.frames();
    editor.click("layer.add=Bare stalks");
    for (const std::string piece : {"Side stalks", "Petals"}) {
        editor.click("layer.add_on");
        editor.type(piece);
        editor.frames();
        editor.click("layer.add_on=" + piece);
    }
    editor.settle();
    const Tree& tree = *editor.work().live.tree();
    const auto petals_of = [&](int layer) {
        return specimen_of(tree, layer).back().triangle_count();
    };
    EXPECT_EQ(petals_of(2), 5 * petals_of(3));
    EXPECT_EQ(petals_of(1), 20 * petals_of(2));
    EXPECT_EQ(tree.material(tree.geometry.lods[0].parts.back()).name, "layer1_blossom");
}

TEST(FoliagePage, BorrowsALayerFromAnotherPlantAndKeepsItAsAPicture) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    editor.click("page:Foliage");
    editor.click("layer.add");
    editor.click("layer.from");
    editor.click("layer.from=agapanthus");
    editor.click("layer.add=Umbels");
    EXPECT_EQ(editor.document().layers.back().organ.flower, FlowerForm::trumpet);
    editor.click("layer.add");
    EXPECT_FALSE(editor.shows("layer.add=Umbels"));
    editor.click("layer.save");
    editor.type("umbels yours");
    editor.frames(20);
    EXPECT_TRUE(std::ranges::any_of(editor.uploaded.cells, [](Pixel pixel) {
        return pixel.colour.b > 2 * pixel.colour.g - 60 && pixel.colour.b > pixel.colour.g;
    }));
    editor.click("layer.add=Umbels");
    EXPECT_EQ(editor.document().layers.size(), 5);
}

TEST(FoliagePage, DraggingAPointOfTheOutlineReshapesTheLeaf) {
    const Scratch folder;
    Driver editor(sparse_apple(), folder);
    editor.click("page:Foliage");
    const Polyline before = leaf_in(editor.document()).margin;
    editor.click("layers.3.margin");
    editor.drag("layers.3.margin.editor", {110, 0});
    editor.settle();
    EXPECT_EQ(leaf_in(editor.document()).margin.size(), before.size() + 1);
    EXPECT_GT(editor.work().live.tree()->groups[0].prototypes->group.back().organ.width, 0.9F);
    editor.click("layers.3.margin.start");
    editor.click("layers.3.margin.start=star");
    EXPECT_GT(leaf_in(editor.document()).margin.size(), 10);
    for (int step = 0; step < 2; ++step) editor.press("Ctrl+Z");
    EXPECT_EQ(leaf_in(editor.document()).margin, before);
}

TEST(FoliagePage, ShowsOnlyTheControlsThatTheChosenLayerHas) {
    const Scratch folder;
    Driver editor(sparse_apple(), folder);
    editor.click("page:Foliage");
    EXPECT_TRUE(editor.shows("layers.3.shape") && !editor.shows("layers.3.density"));
    editor.click("layer:0");
    EXPECT_TRUE(editor.shows("layers.0.density") && !editor.shows("layers.0.colour"));
}

TEST(FoliagePage, EveryRowThatIsNotIdleHasAControl) {
    const Scratch folder;
    Driver editor(with_group(sparse_apple(), ready("Racemes")), folder, {1440, 4000});
    editor.click("page:Foliage");
    for (int layer = 0; layer < std::ssize(editor.document().layers); ++layer) {
        editor.work().navigation.layer = layer;
        editor.frames();
        std::set<std::string> missing;
        for (const Param& row : document_table().list("layers").item_rows) {
            const bool is_in_outline = row.key == "on" || row.key == "shown";
            if (!is_in_outline &&
                row_of_item("layers", layer, row.key).why_idle(editor.document()) == nullptr)
                missing.insert(fmt::format("layers.{}.{}", layer, row.key));
        }
        for (const ui::LayerSection& section : ui::layer_sections()) {
            const std::string heading = fmt::format("section:{}", section.name);
            for (int click = 0; click < 2 && editor.shows(heading); ++click) {
                editor.click(heading);
                std::erase_if(missing, [&](const std::string& key) { return editor.shows(key); });
            }
        }
        EXPECT_THAT(missing, testing::IsEmpty());
    }
}

TEST(FoliagePage, ALayerThatPlacesNothingOffersItsCure) {
    const Scratch folder;
    Driver editor(sparse_apple(), folder);
    editor.settle();
    editor.click("page:Foliage");
    EXPECT_FALSE(editor.shows("layer.why_empty"));
    editor.click("layer:1");
    editor.click("layer.cure");
    editor.settle();
    EXPECT_LT(editor.document().season, 0.26F);
    EXPECT_FALSE(editor.shows("layer.why_empty"));
}

TEST(FoliagePage, TheSearchFindsALayersRows) {
    const Scratch folder;
    Driver editor(sparse_apple(), folder);
    editor.press("Ctrl+F");
    editor.type("fruit taper");
    editor.drag("layers.5.taper", {30, 0});
    EXPECT_GT(editor.document().layers[5].organ.taper, 0.15F);
}

TEST(FoliagePage, TheSearchKnowsTheLabelsThatAnOrganGivesItsRows) {
    const Scratch folder;
    Driver editor(preset("foxglove"), folder);
    editor.press("Ctrl+F");
    editor.type("bells petals");
    EXPECT_TRUE(editor.shows("layers.3.colour"));
}

TEST(FoliagePage, AClickOnALeafChoosesItsLayerAndOpensNoPage) {
    const Scratch folder;
    Driver editor(sapling({"Leaves=30", "LeafScale=0.5"}), folder);
    editor.settle();
    const FlatPart leaves(editor.work().live.tree()->geometry.lods[0].parts.back());
    editor.click_at(editor.screen()
                        .place_of((leaves.corner(0).position * 2.F + leaves.corner(1).position +
                                   leaves.corner(2).position) /
                                  4.F)
                        .value_or(Vec2(0)));
    EXPECT_EQ(editor.work().navigation.layer, 0);
    EXPECT_EQ(editor.work().navigation.page, ui::Page::essentials);
}

TEST(FoliagePage, HeightIncludesTheFoliage) {
    const Scratch folder;
    for (const auto& [id, wanted] :
         {std::pair{"date_palm", 9.F}, {"male_fern", 0.5F}, {"paper_black_tupelo", 8.F}}) {
        Driver editor(preset(id, {"wood.fused=false"}), folder);
        editor.settle();
        editor.click("essential:Height");
        editor.enter(fmt::format("{}", wanted));
        editor.settle();
        EXPECT_NEAR(heights_of(*editor.work().live.tree()).whole, wanted, 0.03F * wanted) << id;
        editor.click("essential:Height.reset");
        EXPECT_FALSE(editor.session().has_unsaved_changes()) << id;
    }
}

}  // namespace
}  // namespace tw::test
