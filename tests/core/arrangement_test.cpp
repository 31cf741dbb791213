// How a layer stands on the layer that carries it.
#include <rapidcheck.h>

#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"
#include "tests/support/layers.h"

namespace tw::test {
namespace {

LayerGroup any_of(std::span<const LayerGroup> groups) {
    return groups[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, groups.size()))];
}

TEST(Foliage, AStalkHasJustItsCountOfOrgansEachOnAStem) {
    EXPECT_TRUE(rc::check([] {
        Document document{.layers = ready("Leafy shoots")};
        Stalk& stalk = document.layers[0].stalk;
        OnLayer& place = document.layers[1].place;
        stalk.side_shoots = *rc::gen::inRange(0, 9);
        place = {
            static_cast<Arrangement>(*rc::gen::resize(
                100,
                rc::gen::inRange<int>(
                    0, static_cast<int>(item_row_at("layers", "arrangement").choices.size())))),
            *rc::gen::inRange(0, 60), *rc::gen::inRange(1, 8), *rc::gen::element(0.F, 0.3F, 1.F)};
        place.head_width = place.head_length = 0;
        const std::vector<GrownLayer> grown =
            grow_group(spec_of(document, 0), *rc::gen::inRange(0, 3));
        const Skeleton& stems = grown[0].stalks;
        RC_ASSERT(std::ssize(grown[1].organs) ==
                  place.count * (is_head(place.arrangement) ? std::ssize(stems.stems) : 1));
        for (const OrganPose& organ : grown[1].organs) {
            float nearest = kHuge;
            for (const Stem& stem : stems.stems) {
                for (int step = 0; step <= 100; ++step)
                    nearest = std::min(
                        nearest,
                        glm::distance(organ.foot, node_along(stems.nodes_of(stem),
                                                             static_cast<float>(step) / 100)
                                                      .position));
            }
            RC_ASSERT(nearest < stalk.length / 150);
        }
    }));
}

TEST(Foliage, AHeadsOrgansLieOnItsDomeOrCone) {
    for (const std::string head : {"dome", "cone"}) {
        const Document document =
            with({.layers = ready("Blossom")},
                 {"layers.0.zigzag=0", "layers.0.arch=0", "flowers.arrangement=" + head,
                  "flowers.blades=40", "flowers.head_width=0.2", "flowers.head_length=0.3"});
        const std::vector<GrownLayer> grown = grow_group(spec_of(document, 0), 0);
        ASSERT_EQ(grown[1].organs.size(), 40);
        for (const OrganPose& flower : grown[1].organs) {
            const Vec3 place =
                (flower.foot - grown[0].stalks.nodes.back().position) / Vec3(0.1F, 0.1F, 0.3F);
            EXPECT_NEAR(head == "dome" ? glm::length(place) : glm::length(Vec2(place)) + place.z, 1,
                        1e-4);
        }
    }
}

TEST(Foliage, AnyLayerGivesASoundMeshOrAClearRefusal) {
    const auto& list = document_table().list("layers");
    EXPECT_TRUE(rc::check([&] {
        Document document =
            with_group(sapling({"1Branches=4", "2Branches=3"}), any_of(ready_groups()));
        for (int more = *rc::gen::inRange(0, 3); more > 0; --more)
            document =
                with_group(document, any_of(ready_pieces()),
                           *rc::gen::inRange<int>(0, static_cast<int>(document.layers.size())));
        for (int layer = 0; layer < std::ssize(document.layers); ++layer) {
            for (const Param& row : list.item_rows) {
                if (row.key == "on" || row.key == "resolution" || row.range.max == row.range.min ||
                    *rc::gen::resize(100, rc::gen::inRange(0, 16)) > 0)
                    continue;
                if (row.type == Type::choice)
                    row.write(document, layer,
                              *rc::gen::resize(
                                  100, rc::gen::inRange(0, static_cast<int>(row.choices.size()))));
                if (row.type == Type::number || row.type == Type::integer)
                    row.write(
                        document, layer,
                        nearest_allowed(row, *rc::gen::element(row.range.min, row.range.max)));
            }
        }
        RC_LOG() << write_preset(document, {});
        const Result<TreePtr> tree = build_tree(document, {.goal = BuildGoal::geometry});
        const std::string fault =
            tree ? faults_of((*tree)->geometry.lods[0]) : tree.error().message;
        RC_LOG() << fault;
        RC_ASSERT(fault.empty() || fault.find(" too ") != std::string::npos);
    }));
}

TEST(Foliage, AFansPleatsSpreadFromTheTipOfItsStalk) {
    const GroupSpec spec = spec_of(preset("fan_palm"), 0);
    const std::vector<GrownLayer> fan = grow_group(spec, 0);
    ASSERT_EQ(fan[1].organs.size(), spec[1].place.count);
    for (const OrganPose& pleat : fan[1].organs)
        EXPECT_EQ(pleat.foot, fan[0].stalks.nodes.back().position);
    const auto [left, right] = std::ranges::minmax(
        fan[1].organs, {}, [](const OrganPose& pleat) { return pleat.along.x; });
    EXPECT_GT(right.along.x - left.along.x, 1.8F);
}

TEST(Foliage, LobesCutIntoAFrondsLeaflets) {
    const auto cover = [](const char* lobes) {
        const TreePtr fern = built(preset("male_fern", {lobes}), BuildGoal::materials);
        return coverage(fern->materials[fern->roles.leaves].colour->image());
    };
    EXPECT_EQ(cover("leaf.lobes=0"), 1);
    EXPECT_LT(cover("leaf.lobes=20"), 0.8F);
}

TEST(Heads, EachKeepsToItsSizeAndOpensFromItsFootOrEdge) {
    for (const std::string head : {"spike", "raceme", "panicle", "catkin", "umbel", "disc"}) {
        Document document =
            potted("Spikes", {"top.lasts=on", "top.zigzag=0", "top.arch=0", "top.length=0.5",
                              "top.arrangement=" + head, "top.blades=200", "top.head_width=0.1",
                              "top.head_length=0.2", "top.buds=0.5"});
        document.layers[1].place.profile = {};
        const std::vector<OrganPose> florets = grow_group(spec_of(document, 0), 0)[1].organs;
        Box box;
        for (const OrganPose& floret : florets) box.add(floret.foot);
        EXPECT_NEAR(box.size().x, 0.1, 0.025) << head;
        EXPECT_NEAR(box.upper.z, head == "umbel" || head == "disc" ? 0.7 : 0.5, 0.02) << head;
        const auto open_among = [](std::span<const OrganPose> some) {
            return std::ranges::count_if(some, [](const OrganPose& own) { return own.open > 0; });
        };
        EXPECT_GT(open_among(std::span(florets).last(40)),
                  open_among(std::span(florets).first(40)) + 15)
            << head;
    }
}

TEST(Heads, AProfileNarrowsTheHeadAndItsFloretsStayEvenlyPacked) {
    Document document =
        potted("Spikes", {"top.zigzag=0", "top.arch=0", "top.length=0.2", "top.blades=300",
                          "top.head_width=0.06", "top.head_length=0.2", "top.arrangement=catkin"});
    const auto in_lower_half = [&] {
        return std::ranges::count_if(grow_group(spec_of(document, 0), 0)[1].organs,
                                     [](const OrganPose& floret) { return floret.foot.z < 0.1F; });
    };
    document.layers[1].place.profile = {};
    EXPECT_NEAR(in_lower_half(), 150, 8);
    document.layers[1].place.profile.points = {{0, 1}, {1, 0}};
    EXPECT_GT(in_lower_half(), 200);
}

TEST(Heads, ARosettesLeavesLeanOutWithAgeAndOnlyTheYoungestIsRolled) {
    const std::vector<GrownLayer> grown = grow_group(spec_of(potted("Paddles"), 0), 0);
    const std::vector<OrganPose>& leaves = grown[1].organs;
    EXPECT_GT(leaves.front().along.z, 0.95);
    EXPECT_LT(leaves.back().along.z, 0.5);
    EXPECT_LT(leaves.front().open, 0.05);
    EXPECT_EQ(leaves[3].open, 1);
}

TEST(Foliage, ThePinnaeOfATwiceCutFrondFollowItsProfile) {
    const std::vector<GrownLayer> grown =
        grow_group(spec_of(potted("Fern fronds", {"leaf.blades=34"}), 0), 0);
    const Buffer<Stem>& pinnae = grown[1].stalks.stems;
    EXPECT_LT(pinnae.front().span, 0.2 * pinnae[pinnae.size() / 2].span);
    EXPECT_EQ(grown[2].organs.size(), 34 * pinnae.size());
}

TEST(Foliage, AFiddleheadsTipIsRolledUp) {
    const Skeleton stalk = grow_group(spec_of(potted("Fiddleheads"), 0), 0)[0].stalks;
    EXPECT_LT(glm::length(stalk.nodes.back().position), 0.75 * stalk.stems[0].span);
}

}  // namespace
}  // namespace tw::test
