// Shaping a tree by hand, through real ImGui frames and input.
#include "core/files/trees/preset.h"
#include "tests/support/driver.h"
#include "tests/support/shapes.h"
#include "tests/support/trees.h"
#include "tests/support/waiting.h"

namespace tw::test {
namespace {

class ByHand : public testing::TestWithParam<std::string> {
protected:
    Scratch folder;
    Driver editor{small_tree(GetParam()), folder};
    Key limb = 0;

    const Skeleton& tree() {
        editor.settle();
        return *editor.work().live.tree()->skeleton;
    }
    const Stem* stem() {
        const Buffer<Stem>& stems = tree().stems;
        const auto found = std::ranges::find(stems, limb, &Stem::key);
        return found == stems.end() ? nullptr : &*found;
    }
    Vec2 on_screen(Vec3 point) { return editor.screen().place_of(point).value_or(Vec2(0)); }
    Vec2 tip() { return on_screen(tree().nodes_of(*stem()).back().position); }

    // Clicks the middle of the limb that reaches farthest to the left.
    void SetUp() override {
        Vec2 target(kHuge);
        for (const Stem& candidate : tree().stems) {
            const std::span<const Node> nodes = tree().nodes_of(candidate);
            const auto [i, t] = place_on(nodes, candidate.span / 2);
            const Vec2 place = on_screen(mix(nodes[i].position, nodes[i + 1].position, t));
            if (candidate.level != 1 || place.x >= target.x) continue;
            target = place;
            limb = candidate.key;
        }
        editor.click_at(target);
        ASSERT_EQ(editor.work().picking.stem(), stem());
    }
};

TEST_P(ByHand, AClickOffersTheLevelsSettingsAndPruneCutsThere) {
    EXPECT_FALSE(editor.shows("level:1"));
    editor.click("stem.settings");
    EXPECT_TRUE(editor.shows("level:1"));
    const float length = stem()->length;
    const std::size_t whole = hash_of(tree());
    editor.click("prune");
    EXPECT_NEAR(stem()->length, length / 2, length / 10);
    editor.press("Ctrl+Z");
    EXPECT_EQ(hash_of(tree()), whole);
}

TEST_P(ByHand, DamageKillsBreaksOrScarsThePickedStem) {
    const std::size_t whole = hash_of(tree());
    for (const char* kind : {"dead", "hollow", "break"}) {
        editor.click("stem.damage");
        editor.click(fmt::format("stem.damage={}", kind));
    }
    EXPECT_TRUE(stem()->is_dead && stem()->is_broken);
    EXPECT_EQ(editor.document().edits.at(0).scar, ScarKind::hollow);
    const Tree& shown = *editor.work().live.tree();
    EXPECT_FALSE(shown.is_draft);
    EXPECT_EQ(shown.material(shown.geometry.lods[0].parts[0]).name, "trunk_bark");
    for (int step = 0; step < 3; ++step) editor.press("Ctrl+Z");
    EXPECT_EQ(hash_of(tree()), whole);
}

TEST_P(ByHand, AScarHasASizeAndAStemHasAProfile) {
    EXPECT_FALSE(editor.shows("stem.scar_size"));
    editor.click("stem.damage");
    editor.click("stem.damage=burl");
    editor.drag("stem.scar_size", {30, 0});
    EXPECT_GT(editor.document().edits.at(0).scar_size, 1);
    const std::size_t even = hash_of(tree());
    editor.click("stem.profile");
    editor.drag("stem.profile.editor", {0, -25});
    EXPECT_NE(hash_of(tree()), even);
}

TEST(CloseUps, TheComingOfTheLodsLeavesThePictureAlone) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    editor.work().live.lods.give_way(true);
    editor.session().change(sapling({"Ratio=0.02"}), "Thinner");
    editor.settle();
    const Composition before = editor.work().view.composition();
    editor.work().live.lods.give_way(false);
    editor.wait_for_lods();
    EXPECT_GT(editor.work().live.tree()->geometry.lod_count(), 1);
    EXPECT_TRUE(editor.work().view.composition() == before);
}

TEST(CloseUps, FollowTheCameraAndGiveWayToAChangedTree) {
    const Scratch folder;
    Driver editor(bole(), folder);
    ui::Workspace& work = editor.work();
    const auto is_close_up = [&] {
        editor.wait_for_lods();
        wait_for("the close-up", [&] {
            editor.frames(1);
            return !work.view.is_refining();
        });
        return work.view.composition().plantings[0].tree != work.live.lods.full_tree();
    };
    EXPECT_FALSE(is_close_up());
    work.view.stop_framing();
    work.view.camera = {{0, 1, 0}, 0.8F};
    EXPECT_TRUE(is_close_up());
    work.session.change(bole({"Ratio=0.03"}), "Thinner");
    EXPECT_TRUE(is_close_up());
    EXPECT_EQ(work.view.composition().plantings[0].tree->skeleton, work.live.tree()->skeleton);
    work.view.frame_tree();
    EXPECT_FALSE(is_close_up());
}

TEST_P(ByHand, UpPicksWhatTheStemGrowsOn) {
    const Key parent = tree().stems[stem()->parent].key;
    editor.press("Up");
    EXPECT_EQ(editor.work().picking.stem()->key, parent);
    editor.press("P");
    EXPECT_EQ(stem(), nullptr);
}

TEST_P(ByHand, ABranchIsLengthenedRolledAnewAndReset) {
    const float length = stem()->length;
    const std::size_t whole = hash_of(tree());
    editor.click("stem.length");
    editor.enter("1.5");
    EXPECT_FLOAT_EQ(stem()->length, 1.5F * length);
    const Vec2 before = tip();
    editor.click("stem.roll");
    EXPECT_NE(tip(), before);
    editor.click("stem.reset");
    EXPECT_EQ(hash_of(tree()), whole);
}

TEST_P(ByHand, TheTipFollowsADragWhichIsOneUndoStep) {
    const Vec2 before = tip();
    const float azimuth = editor.work().view.camera.azimuth;
    editor.drag("stem.tip", {0, 60});
    EXPECT_NEAR(tip().y, before.y + 60, 25);
    EXPECT_EQ(editor.work().view.camera.azimuth, azimuth);
    editor.press("Ctrl+Z");
    EXPECT_EQ(tip(), before);
}

TEST_P(ByHand, APointInTheMiddleMovesAndTheTipStays) {
    const Vec2 before = tip();
    const Vec2 point = editor.place_of("stem.point:1");
    editor.drag("stem.point:1", {0, -30});
    EXPECT_LT(glm::distance(tip(), before), 1);
    Polyline seen;
    for (const Node& node : tree().nodes_of(*stem()))
        seen.emplace_back(on_screen(node.position), 0);
    EXPECT_LT(distance_to_line({point.x, point.y - 30, 0}, seen), 2);
    const float radius = tree().nodes[stem()->first_node].radius;
    editor.click("stem.thickness");
    editor.enter("0.5");
    EXPECT_NEAR(tree().nodes[stem()->first_node].radius, radius / 2, radius / 50);
}

TEST_P(ByHand, ShiftPicksSeveralAndTheMenuActsOnThemAll) {
    const Vec2 card = editor.place_of("card.close");
    const Vec2 on_trunk =
        on_screen(node_at(tree().nodes_of(tree().stems[0]), 0.06F * tree().stems[0].span).position);
    ImGui::GetIO().KeyShift = true;
    editor.click_at(on_trunk);
    ImGui::GetIO().KeyShift = false;
    EXPECT_EQ(editor.work().picking.selection.size(), 2);
    EXPECT_EQ(editor.place_of("card.close"), card);
    editor.click_at(on_trunk, 1);
    editor.click("item:roll");
    EXPECT_EQ(editor.document().edits.size(), 2);
    editor.click_at(on_trunk, 1);
    editor.click("item:protect");
    EXPECT_EQ(std::ranges::count(editor.document().edits, true, &StemEdit::is_protected), 2);
    editor.click_at(on_trunk, 1);
    editor.press("Escape");
    EXPECT_FALSE(editor.shows("item:roll"));
    EXPECT_EQ(editor.work().picking.selection.size(), 2);
}

TEST_P(ByHand, TheCameraOrbitsTheClickAndFFramesTheLimb) {
    ui::TreeView& view = editor.work().view;
    const Vec3 pivot = view.pivot.value_or(Vec3(0));
    const Vec2 place = on_screen(pivot);
    EXPECT_LT(glm::distance(pivot, node_at(tree().nodes_of(*stem()), stem()->span / 2).position),
              0.1F * stem()->span);
    editor.trace({{1000, 800}, {1150, 800}});
    EXPECT_LT(view.camera.azimuth, -20);
    EXPECT_LT(glm::distance(on_screen(pivot), place), 1);
    const float distance = view.camera.distance;
    editor.press("F");
    EXPECT_LT(view.camera.distance, distance);
    EXPECT_EQ(view.camera.target, editor.work().picking.bounds().centre());
}

TEST_P(ByHand, AnEditIsSavedAndWaitsWhileItsBranchIsGone) {
    editor.press("Delete");
    EXPECT_EQ(stem(), nullptr);
    const std::size_t edited = hash_of(tree());
    editor.click("page:By hand");
    EXPECT_TRUE(editor.shows("edit:0"));
    editor.press("Ctrl+S");
    editor.enter("edited");
    EXPECT_EQ(hash_of(*built(must(load_preset(folder / "edited.json")))->skeleton), edited);

    editor.press("Ctrl+R");
    editor.settle();
    EXPECT_TRUE(editor.shows("lost_edit:0"));
    editor.click("lost_edit:0.remove");
    EXPECT_TRUE(editor.document().edits.empty());
}

INSTANTIATE_TEST_SUITE_P(Generators, ByHand, testing::Values("weber_penn", "growth", "lsystem"),
                         [](const auto& named) { return named.param; });

TEST(Envelope, AHandleStaysUnderThePointerAndTheCrownFollows) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    const float width = editor.work().live.tree()->skeleton->bounds.size().x;
    editor.click("page:Pruning");
    for (const auto& [handle, by] : {std::pair{"envelope.width", Vec2(-170, 30)},
                                     {"envelope.top", Vec2(15, 0)},
                                     {"envelope.bottom", Vec2(15, 0)},
                                     {"envelope.base", Vec2(0, -30)}}) {
        const Vec2 start = editor.place_of(handle);
        editor.drag(handle, by);
        EXPECT_LT(glm::distance(editor.place_of(handle), start + by), 4) << handle;
    }
    editor.settle();
    EXPECT_LT(editor.work().live.tree()->skeleton->bounds.size().x, 0.85F * width);
}

}  // namespace
}  // namespace tw::test
