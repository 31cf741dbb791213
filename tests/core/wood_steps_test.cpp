// What the Wood page does to a skeleton: roots, elbows, decay and vines.
#include <rapidcheck.h>

#include "core/base/params/values.h"
#include "core/base/polyline.h"
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"
#include "core/structure/steps/parting.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Wood, AnySettingsOnAnyGeneratorKeepTheInvariants) {
    const std::array documents{sapling(), preset("grown_tree", {"TL_AGE=14"}),
                               preset("sympodial_tree", {"lsystem.iterations=5"}),
                               preset("coconut_palm")};
    EXPECT_TRUE(rc::check([&] {
        Document document =
            with_group(with_group(*rc::gen::elementOf(documents), ready("Ivy")), ready("Lianas"));
        document.seed = *rc::gen::arbitrary<int>();
        for (const Param& row : all_params()) {
            if (row.key.starts_with("wood.") &&
                (row.type == Type::number || row.type == Type::integer))
                row.set(document,
                        nearest_allowed(row, *rc::gen::resize(
                                                 100, rc::gen::element(row.range.min, row.range.max,
                                                                       row.slider.max / 2, 0.))));
        }
        RC_LOG() << write_preset(document, {});
        const TreePtr tree = built(document);
        RC_ASSERT(faults_of(*tree->skeleton) == std::string());
        RC_ASSERT(faults_of(tree->geometry.lods[0]) == std::string());
    }));
}

// The thick stems whose line runs well inside a thicker one, away from their own foot.
int piercing_limbs(const Skeleton& tree) {
    const auto radius_of = [&](const Stem& stem) { return tree.nodes[stem.first_node].radius; };
    std::vector<Stem> limbs;
    std::ranges::copy_if(tree.stems, std::back_inserter(limbs), [&](const Stem& stem) {
        return !stem.is_root && radius_of(stem) > 1.3F * kLeastPartedRadius * tree.scale;
    });
    const auto is_within = [&](const Stem& own, const Node& node, const Stem& other) {
        const std::span<const Node> nodes = tree.nodes_of(other);
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const Node near =
                between(nodes[i - 1], nodes[i],
                        share_nearest(node.position, nodes[i - 1].position, nodes[i].position));
            const float radii = near.radius + node.radius;
            if (glm::distance(near.position, node.position) < 0.85F * radii &&
                near.radius > kLeastPartedRadius * tree.scale &&
                glm::distance(node.position, tree.nodes[own.first_node].position) >
                    1.3F * kUnionLength * radii)
                return true;
        }
        return false;
    };
    return static_cast<int>(std::ranges::count_if(limbs, [&](const Stem& own) {
        for (float arc = tree.nodes[own.first_node].arc; arc < tree.nodes_of(own).back().arc;
             arc += 0.1F) {
            const Node node = node_at(tree.nodes_of(own), arc);
            const auto holds = [&](const Stem& other) {
                return radius_of(other) > radius_of(own) &&
                       (other.parent == kNoStem || tree.stems[other.parent].key != own.key) &&
                       is_within(own, node, other);
            };
            if (node.radius > kLeastPartedRadius * tree.scale && std::ranges::any_of(limbs, holds))
                return true;
        }
        return false;
    }));
}

TEST(Wood, LimbsTurnAsideFromOneAnotherAndTheCrownStaysAsItWas) {
    glm::ivec2 counts(0);
    for (const char* id : {"black_oak", "sugar_maple", "apple", "london_plane"}) {
        const TreePtr crossed = built(preset(id, {"wood.keeps_apart=off"}));
        const TreePtr parted = built(preset(id));
        counts += glm::ivec2(piercing_limbs(*crossed->skeleton), piercing_limbs(*parted->skeleton));
        EXPECT_EQ(faults_of(*parted->skeleton), "");
        EXPECT_LT(glm::distance(crossed->skeleton->bounds.size(), parted->skeleton->bounds.size()),
                  0.04F * parted->skeleton->scale)
            << id;
    }
    EXPECT_GT(counts.x, 15);
    EXPECT_LE(counts.y, counts.x / 8);
    RecordProperty("piercing", fmt::format("{} to {}", counts.x, counts.y));
}

TEST(Wood, ATrunkSweepsFromAFootThatStaysAndAStemFollowsItsProfile) {
    const Document pole = bole({"0Taper=0", "Flare=0", "0CurveRes=12"});
    const TreePtr swept = built(with(pole, {"wood.sweep=1"}));
    const std::span<const Node> nodes = swept->skeleton->nodes_of(swept->skeleton->stems[0]);
    EXPECT_EQ(node_at(nodes, 0).position, Vec3(0));
    EXPECT_TRUE(std::ranges::any_of(nodes, [](const Node& node) {
        return std::hypot(node.position.x, node.position.z) > 0.1F;
    }));
    EXPECT_EQ(faults_of(*swept->skeleton), "");

    Document waisted = pole;
    waisted.edits = {
        {.stem = swept->skeleton->stems[0].key, .profile = {{{0, 1}, {0.5F, 0.5F}, {1, 1}}}}};
    const TreePtr tree = built(waisted);
    const std::span<const Node> line = tree->skeleton->nodes_of(tree->skeleton->stems[0]);
    EXPECT_NEAR(node_at(line, (line[0].arc + line.back().arc) / 2).radius / line.back().radius,
                0.5F, 0.03F);
}

TEST(Wood, ALeaningTreeIsPlantedOnASlopeAndItsRootsDive) {
    const Document document =
        sapling({"Ratio=0.05", "Flare=1.5", "0DownAngle=30", "wood.slope=25", "wood.downhill=40",
                 "wood.roots=5", "wood.root_reach=12", "wood.prop_roots=3", "wood.fused=on",
                 "wood.texture_size=128"});
    const TreePtr tree = built(document, BuildGoal::materials);
    const auto height_of = [&](Vec3 point) {
        return point.y - glm::dot(ground_rise(document.wood), point);
    };
    const Skeleton& skeleton = *tree->skeleton;
    const Node& foot = skeleton.nodes_of(skeleton.stems[0])[0];
    const Vec3 along = direction_at(skeleton.nodes_of(skeleton.stems[0]), foot.arc);
    int on_underside = 0;
    for (const Vertex& vertex : tree->geometry.lods[0].parts[0].mesh->vertices) {
        if (anchor_stem(vertex.anchor) != 0 ||
            glm::dot(vertex.position - foot.position, along) > 0.01F)
            continue;
        EXPECT_LT(height_of(vertex.position), 0);
        ++on_underside;
    }
    EXPECT_GT(on_underside, 20);
    int roots = 0;
    for (const Stem& stem : skeleton.stems) {
        if (!stem.is_root) continue;
        EXPECT_LT(height_of(skeleton.nodes_of(stem).back().position),
                  -skeleton.nodes_of(stem).back().radius);
        EXPECT_EQ((*built(document, BuildGoal::lighting)->sway)[&stem - skeleton.stems.data()]
                      .flexibility,
                  0);
        ++roots;
    }
    EXPECT_EQ(roots, 5 * 3 + 3);
}

TEST(Wood, ElbowsKinkLimbsAndKeepTheirChildrenOnThem) {
    const TreePtr plain = built(sapling());
    const TreePtr kinked = built(sapling({"wood.elbows=1"}));
    const Skeleton& tree = *kinked->skeleton;
    EXPECT_GT(tree.nodes.size(), plain->skeleton->nodes.size());
    EXPECT_NEAR(tree.bounds.radius() / plain->skeleton->bounds.radius(), 1, 0.05);
    for (const Stem& stem : std::span(tree.stems).subspan(1)) {
        const Node under = node_at(tree.nodes_of(tree.stems[stem.parent]), stem.attachment);
        EXPECT_LT(glm::distance(under.position, tree.nodes[stem.first_node].position),
                  under.radius + 1e-4F);
    }
}

TEST(Wood, ShadeKillsLowLimbsWhichStandGreyAndLeafless) {
    for (const Document& document :
         {sapling({"wood.dead=0.3"}),
          with_group(sapling({"wood.dead=0.3"}), ready("Leafy shoots"))}) {
        const TreePtr tree = built(document, BuildGoal::materials);
        std::array<Vec2, 2> heights{Vec2(0),
                                    Vec2(0)};  // Sums and counts, of the living and the dead.
        for (const Stem& stem : tree->skeleton->stems) {
            if (stem.level == 1) heights.at(stem.is_dead ? 1 : 0) += Vec2(stem.attachment, 1);
        }
        EXPECT_NEAR(heights[1].y / (heights[0].y + heights[1].y), 0.3, 0.05);
        EXPECT_LT(heights[1].x / heights[1].y, heights[0].x / heights[0].y);
        for (const Part& part : tree->geometry.lods[0].parts) {
            const Anchor first = part.mesh->vertices[0].anchor;
            if (!part.placements) {
                EXPECT_EQ(tree->skeleton->stems[anchor_stem(first)].is_dead,
                          tree->material(part).name == "dead_bark");
                continue;
            }
            for (const Placement& organ : *part.placements)
                ASSERT_FALSE(tree->skeleton->stems[anchor_stem(organ.anchor)].is_dead);
        }
    }
}

TEST(Wood, TheIvyOfFormat2LiesOnTheWoodAndMovesWithIt) {
    const Document bare = sapling({"Ratio=0.04"});
    const Document document = with(with_group(bare, ready("Ivy")), {"ivy.grips=off"});
    const TreePtr tree = built(document, BuildGoal::lighting);
    const Skeleton& skeleton = *tree->skeleton;
    EXPECT_EQ(skeleton.leaves.size(), built(bare)->skeleton->leaves.size());
    EXPECT_GT(tree->leaf_count(), skeleton.leaves.size() + 200);
    EXPECT_LT(built(with(document, {"ivy.vines=1"}))->leaf_count(), tree->leaf_count());
    for (std::size_t index = built(bare)->skeleton->stems.size(); index < skeleton.stems.size();
         ++index) {
        const Stem& vine = skeleton.stems[index];
        EXPECT_EQ((*tree->sway)[index].pivot, (*tree->sway)[vine.parent].pivot);
        EXPECT_EQ(vine.span, skeleton.stems[vine.parent].span);
        for (const Node& node : skeleton.nodes_of(vine)) {
            const Node under = node_at(skeleton.nodes_of(skeleton.stems[vine.parent]), node.arc);
            EXPECT_THAT(
                glm::distance(node.position, under.position),
                AllOf(testing::Gt(under.radius), testing::Lt(1.2F * under.radius + 0.012F)));
        }
    }
    EXPECT_EQ(hash_of(*built(with(document, {"ivy.shown=off"}))->skeleton),
              hash_of(*built(bare)->skeleton));
}

TEST(Wood, IsSavedWithItsScarsAndOpensFromItsStoredFile) {
    Document document = sapling();
    document.edits = {{.stem = 1, .keep = 0.5F}};
    document.edits[0].scar = ScarKind::hollow;
    for (const Document& newer : {document, sapling({"wood.roots=3"}),
                                  sapling({"bark.kind=peeling"}), sapling({"leaf.shape=ivy"})}) {
        const std::string text = write_preset(newer, {});
        EXPECT_EQ(changed_stages(must(read_preset(text, {})), newer), 0);
    }
    const Document stored = preset(source_path("tests/fixtures/format2_wood.json").string());
    EXPECT_TRUE(is_fused(stored));
    EXPECT_TRUE(std::ranges::any_of(built(stored)->skeleton->stems,
                                    [](const Stem& stem) { return stem.vine_layer != 0; }));
}

}  // namespace
}  // namespace tw::test
