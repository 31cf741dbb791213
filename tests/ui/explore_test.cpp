// Finding a tree and a setting, through real ImGui frames and input.
#include "core/document/explore/essentials.h"
#include "core/document/explore/variations.h"
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"
#include "core/structure/steps/reshape.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class Explore : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling(), folder};

    const Skeleton& skeleton() {
        editor.settle();
        return *editor.work().live.tree()->skeleton;
    }
};

TEST_F(Explore, TheGallerySearchesAndAsksForThumbnails) {
    editor.press("Ctrl+G");
    EXPECT_GE(editor.wanted_thumbnails().size(), 12);
    editor.type("PALM coco");
    editor.frames();
    EXPECT_FALSE(editor.shows("preset:black_oak"));
    EXPECT_EQ(editor.wanted_thumbnails().size(), 1);
    editor.click("preset:coconut_palm");
    EXPECT_EQ(changed_stages(editor.document(), preset("coconut_palm")), 0);
    EXPECT_FALSE(editor.shows("gallery.search"));
}

TEST_F(Explore, TheGalleryShowsOneGroupAtATime) {
    editor.press("Ctrl+G");
    editor.click("gallery.conifer");
    editor.frames();
    EXPECT_TRUE(editor.shows("preset:norway_spruce"));
    EXPECT_FALSE(editor.shows("preset:black_oak"));
    editor.click("gallery.all");
    editor.frames();
    EXPECT_TRUE(editor.shows("preset:black_oak"));
}

TEST_F(Explore, TheGalleryFiltersByClimateAndSize) {
    editor.press("Ctrl+G");
    for (const auto& [filter, choice] :
         {std::pair{"gallery.climate", "=arid"}, {"gallery.stature", "=low"}}) {
        EXPECT_TRUE(editor.shows("preset:saguaro"));
        editor.click(filter);
        editor.click(std::string(filter) + choice);
        editor.frames();
    }
    EXPECT_TRUE(editor.shows("preset:echeveria"));
    EXPECT_FALSE(editor.shows("preset:saguaro"));
    EXPECT_FALSE(editor.shows("preset:tulip"));
}

TEST_F(Explore, TheGalleryHoldsYourOwnPresets) {
    editor.press("Ctrl+R");
    const int seed = editor.document().seed;
    editor.click("presets");
    editor.click("save_preset");
    editor.enter("by the gate");
    folder.write(".home/presets/broken.json", "{");
    editor.click("presets");
    editor.click("preset:black_oak");
    editor.click("presets");
    editor.click("own:broken");
    EXPECT_TRUE(editor.shows("error_notice"));
    editor.click("presets");
    editor.click("own:by the gate");
    EXPECT_EQ(editor.document().seed, seed);
}

TEST_F(Explore, AVariationThatIsClickedIsTheOneThatWasShown) {
    for (const char* kind : {"variations.seeds", "variations.mutations"}) {
        const Document before = editor.document();
        editor.press("Ctrl+D");
        editor.click(kind);
        editor.click("variations.more");
        std::set<std::size_t> trees;
        for (const ui::ThumbnailPtr& card : editor.wanted_thumbnails())
            trees.insert(hash_of(*built(card->document)->skeleton));
        ASSERT_EQ(trees.size(), 12) << kind;
        const Document shown = editor.wanted_thumbnails()[7]->document;
        editor.click("variation:7");
        EXPECT_EQ(changed_stages(editor.document(), shown), 0);
        EXPECT_EQ(shown.seed == before.seed, kind == std::string("variations.mutations"));
        editor.press("Ctrl+Z");
        EXPECT_EQ(changed_stages(editor.document(), before), 0);
    }
}

TEST(Mutation, KeepsTheNumberOfTrunks) {
    for (std::uint32_t number = 0; number < 200; ++number)
        EXPECT_EQ(mutated(sapling(), 1, number).weber_penn.levels[0].branches, 1);
}

TEST_F(Explore, OneSliderBlendsToAnotherSpeciesAndBack) {
    const auto blend = [&](const char* percent) {
        editor.click("blend.amount");
        editor.enter(percent);
        return editor.document().weber_penn;
    };
    editor.click("blend.with");
    editor.click("blend.with=black_oak");
    const WeberPenn oak = preset("black_oak").weber_penn;
    EXPECT_THAT(blend("50").scale, AllOf(testing::Gt(5), testing::Lt(oak.scale)));
    EXPECT_TRUE(blend("100") == oak);
    EXPECT_TRUE(blend("0") == sapling().weber_penn);
}

TEST_F(Explore, ATypedHeightIsTheTreesHeightForEveryGenerator) {
    for (const char* name : {"weber_penn", "growth", "lsystem"}) {
        editor.click("page:Tree");
        editor.click(fmt::format("generator={}", name));
        editor.click("page:Essentials");
        editor.settle();
        editor.click("essential:Height");
        editor.enter("7.5");
        editor.settle();
        EXPECT_NEAR(editor.work().live.heights().whole, 7.5F, 0.1F) << name;
    }
}

TEST_F(Explore, ATypedValueOutlivesTheNextDragAndAnUntouchedFieldChangesNothing) {
    editor.click("essential:Height");
    editor.enter("");
    EXPECT_FALSE(editor.session().has_unsaved_changes());
    editor.click("essential:Height");
    editor.type("20");
    editor.drag("essential:Thickness", {20, 0});
    editor.settle();
    EXPECT_NEAR(editor.work().live.heights().whole, 20, 0.3F);
}

TEST_F(Explore, EachEssentialDoesWhatItsNameSays) {
    const auto raises = [&](const std::string& label, auto measure) {
        const float before = measure(skeleton());
        editor.drag("essential:" + label, {50, 0});
        EXPECT_GT(measure(skeleton()), before + 0.1F * std::abs(before)) << label;
        editor.click("essential:" + label + ".reset");
        EXPECT_FALSE(editor.session().has_unsaved_changes()) << label;
    };
    const auto over_limbs = [](auto measure) {
        return [measure](const Skeleton& tree) {
            float sum = 0;
            for (const Stem& stem : tree.stems) {
                if (stem.level == 1) sum += measure(tree.nodes_of(stem));
            }
            return sum;
        };
    };
    using Nodes = std::span<const Node>;
    raises("Crown width", [](const Skeleton& tree) { return tree.bounds.size().x; });
    raises("Density", [](const Skeleton& tree) { return static_cast<float>(tree.stems.size()); });
    raises("Thickness", [](const Skeleton& tree) { return tree.nodes[0].radius; });
    raises("Droop",
           over_limbs([](Nodes nodes) { return nodes[0].position.y - nodes.back().position.y; }));
    raises("Gnarl", over_limbs([](Nodes nodes) {
               return length_of(nodes) - glm::distance(nodes[0].position, nodes.back().position);
           }));
}

TEST_F(Explore, ACrownShapeIsPickedFromItsPicture) {
    editor.click("weber_penn.shape=conical");
    EXPECT_EQ(editor.document().weber_penn.shape, Shape::conical);
}

TEST_F(Explore, TheCloseUpFollowsTheLeafAndTheBark) {
    for (const auto& [page, key] :
         {std::pair{"page:Foliage", "weber_penn.leaf_scale_x"}, {"page:Bark", "bark.relief"}}) {
        editor.click(page);
        const Image before = editor.uploaded;
        editor.drag(key, {60, 0});
        editor.settle();
        EXPECT_EQ(editor.uploaded.width, before.width) << key;
        EXPECT_FALSE(editor.uploaded == before) << key;
    }
}

TEST_F(Explore, SearchFindsASettingByItsLabelOrThePapersName) {
    for (const char* words : {"level 2 down angle", "2DownAngle"}) {
        editor.press("Ctrl+F");
        editor.enter(words);
        EXPECT_TRUE(editor.shows("weber_penn.levels.2.down_angle")) << words;
        EXPECT_FALSE(editor.shows("weber_penn.scale")) << words;
    }
    editor.click("weber_penn.levels.2.down_angle");
    editor.enter("12");
    EXPECT_EQ(editor.document().weber_penn.levels[2].down_angle, 12);
    EXPECT_TRUE(editor.shows("weber_penn.levels.2.down_angle.reset"));
    editor.press("Escape");
    EXPECT_TRUE(editor.shows("essential:Height"));
}

TEST_F(Explore, ALevelLightsUpUnderThePointerAndCanBeHidden) {
    editor.click("page:Branches");
    editor.point_at(editor.place_of("level:2"));
    EXPECT_EQ(editor.work().view.composition().lit_level, 2);
    editor.click("level:3.eye");
    EXPECT_EQ(editor.work().view.composition().lit_level, -1);
    EXPECT_TRUE(is_hidden(editor.work().view.composition().hidden_levels, 3));
    editor.click("show_all");
    EXPECT_EQ(editor.work().view.composition().hidden_levels, 0);
}

}  // namespace
}  // namespace tw::test
