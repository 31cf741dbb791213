// Wood whose detail follows the camera.
#include "core/tree/close_up.h"

#include "core/base/geometry/rounding.h"
#include "core/scene/camera.h"
#include "core/wood/twig_detail.h"
#include "tests/support/surfaces.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

std::vector<Part> seen_from(const Tree& tree, Vec3 target, float distance, float azimuth = 0) {
    return close_up_parts(tree, Camera{target, distance, azimuth}.focus({400, 400}));
}

TEST(CloseUp, CostsNothingFromAfarOrWhenItIsTurnedOff) {
    const TreePtr tree = built(bole(), BuildGoal::materials);
    EXPECT_TRUE(seen_from(*tree, {0, 2, 0}, 9).empty());
    EXPECT_FALSE(seen_from(*tree, {0, 2, 0}, 0.7F).empty());
    for (const char* setting : {"render.close_up=off", "render.view=wireframe"})
        EXPECT_TRUE(
            seen_from(*built(bole({setting}), BuildGoal::materials), {0, 2, 0}, 0.7F).empty());
}

TEST(CloseUp, SpendsItsTrianglesWhereTheCameraLooks) {
    const TreePtr tree = built(bole({"Leaves=0"}), BuildGoal::materials);
    const auto count = [](std::span<const Part> parts, float height) {
        return std::ranges::count_if(wood_of(parts).vertices, [&](const Vertex& own) {
            return std::abs(own.position.y - height) < 0.15F;
        });
    };
    const std::vector<Part> close = seen_from(*tree, {0, 1, 0}, 0.8F);
    EXPECT_GT(count(close, 1), 5 * count(tree->geometry.lods[0].parts, 1));
    EXPECT_LT(count(close, 3), count(tree->geometry.lods[0].parts, 3));
    EXPECT_EQ(unsound_edges(wood_of(close)), 0);
}

TEST(CloseUp, FromAnywhereIsSoundAndKeepsEveryOrganNearItsPlace) {
    const Settings small{"wood.texture_size=128", "bark.resolution=32", "leaf.resolution=32",
                         "render.lens_clearance=0"};
    const std::array trees{
        built(preset("apple", small), BuildGoal::materials),
        built(sapling(small), BuildGoal::materials),
        built(with(preset("grown_tree", {"TL_AGE=12"}), small), BuildGoal::materials)};
    const auto organs_of = [](std::span<const Part> parts) {
        glm::dvec4 sum(0);
        for (const Part& part : parts) {
            for (std::size_t i = 0; part.placements && i < part.copies(); ++i)
                sum += glm::dvec4((*part.placements)[i].position, 1);
        }
        return sum;
    };
    for (std::uint32_t trial = 0; trial < 18; ++trial) {
        const Tree& tree = *trees.at(trial % trees.size());
        const Key draws = derive(Key{1}, 1, trial);
        const Node& node = tree.skeleton->nodes[draws % tree.skeleton->nodes.size()];
        const std::vector<Part> parts = seen_from(
            tree, node.position, mix(0.02F, 0.1F, unit_field(draws, 0)) * tree.skeleton->scale,
            360 * unit_field(draws, 1));
        ASSERT_FALSE(parts.empty()) << trial;
        EXPECT_EQ(faults_of(Lod{parts}), "") << trial;
        EXPECT_TRUE(std::ranges::all_of(wood_of(parts).vertices, [&](const Vertex& own) {
            return anchor_stem(own.anchor) < tree.skeleton->stems.size();
        }));
        const glm::dvec4 before = organs_of(tree.geometry.lods[0].parts);
        EXPECT_EQ(organs_of(parts).w, before.w);
        EXPECT_LT(glm::distance(organs_of(parts), before), 0.005 * before.w);
    }
}

TEST(CloseUp, OfStalksStrapsFloretsAndFleshIsSoundAndFiner) {
    for (const char* id : {"sunflower", "agapanthus", "prickly_pear"}) {
        const TreePtr tree = built(preset(id), BuildGoal::materials);
        const Lod close{seen_from(*tree, {0, 0.1F, 0}, 0.5F)};
        EXPECT_EQ(faults_of(close), "") << id;
        EXPECT_GT(close.triangle_count(), tree->geometry.lods[0].triangle_count()) << id;
    }
}

TEST(CloseUp, ReachesABladeThatIsFarFromItsWood) {
    const TreePtr plant = built(preset("agave", {"trunkless.stems=1"}), BuildGoal::materials);
    const auto triangles_of = [](std::span<const Part> parts) {
        std::size_t count = 0;
        for (const Part& part : parts) count += part.triangle_count();
        return count;
    };
    EXPECT_GT(triangles_of(seen_from(*plant, kUp * (0.8F * plant->geometry.bounds.upper.y), 0.3F)),
              2 * triangles_of(plant->geometry.lods[0].parts));
}

TEST(CloseUp, RoundsABallWithNoCrackAndOnlyWhereItIsAsked) {
    std::vector<Vertex> corners;
    for (const Vec3 way : {Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(0, 0, 1)})
        corners.push_back({glm::normalize(way + 2.F * kUp), pack(glm::normalize(way + 2.F * kUp))});
    corners.push_back({kUp, pack(kUp)});
    const Mesh cap(corners, std::array{0U, 1U, 4U, 1U, 2U, 4U, 2U, 3U, 4U, 3U, 0U, 4U});
    EXPECT_EQ(rounded(cap, [](Vec3) { return 0.2F; }).triangle_count(), 0);
    const Mesh whole = rounded(cap, [](Vec3) { return 1e-4F; });
    const Mesh half = rounded(cap, [](Vec3 at) { return at.x > 0.1F ? 1e-4F : kHuge; });
    EXPECT_EQ(whole.triangle_count(), 4 * 64);
    EXPECT_LT(half.triangle_count(), whole.triangle_count() / 2);
    for (const Vertex& vertex : whole.vertices) EXPECT_NEAR(glm::length(vertex.position), 1, 0.01F);
    // Euler's formula for a disc whose only open edges are on its rim.
    const auto on_rim = std::ranges::count_if(half.vertices, [](const Vertex& own) {
        return own.position.y < 2 * (std::abs(own.position.x) + std::abs(own.position.z)) + 1e-2F;
    });
    EXPECT_EQ(half.triangle_count(), 2 * half.vertices.size() - on_rim - 2);
}

TEST(CloseUp, HoldsAsideOnlyTheShootsAtTheLens) {
    const TreePtr tree = built(preset("apple", {"wood.texture_size=128", "leaf.resolution=32"}),
                               BuildGoal::materials);
    const Part& shoots = *std::ranges::find_if(
        tree->geometry.lods[0].parts, [](const Part& own) { return own.forms != nullptr; });
    Camera camera{Vec3(0), 1.5F};
    camera.target = (*shoots.placements)[shoots.copies() / 2].position - camera.eye();
    const auto within = [&](std::span<const Part> parts, float least, float most) {
        std::ptrdiff_t count = 0;
        for (const Part& part : parts) {
            for (std::size_t i = 0; part.placements && i < part.copies(); ++i) {
                const float apart = glm::distance((*part.placements)[i].position, camera.eye());
                count += apart >= least && apart < most ? 1 : 0;
            }
        }
        return static_cast<double>(count);
    };
    const std::vector<Part> close = close_up_parts(*tree, camera.focus({200, 200}));
    EXPECT_GT(within(tree->geometry.lods[0].parts, 0, 0.2F), 0);
    EXPECT_EQ(within(close, 0, 0.2F), 0);
    EXPECT_NEAR(within(close, 1.5F, 99) / within(tree->geometry.lods[0].parts, 1.5F, 99), 1, 0.01);
}

TEST(CloseUp, KeepsEveryBendAndTheFlareOfThickWood) {
    const TreePtr tree = built(preset("veteran_oak"), BuildGoal::geometry);
    const Skeleton& usual = *tree->skeleton;
    std::vector<float> pixels(usual.stems.size(), kHuge);
    pixels[0] = 1e-3F;
    const Skeleton detailed = with_twig_detail(usual, pixels, 0.001F);
    for (const Node& node : usual.nodes_of(usual.stems[0])) {
        if (node.radius < 0.05F) break;
        const Node same = node_at(detailed.nodes_of(detailed.stems[0]), node.arc);
        EXPECT_LT(glm::distance(same.position, node.position), 0.05F * node.radius);
        EXPECT_NEAR(same.radius, node.radius, 0.01F * node.radius);
    }
}

TEST(CloseUp, ATwigCurvesSwellsAtItsNodesAndEndsInABud) {
    constexpr float kTip = 0.001F;
    Skeleton tree;
    tree.add_stem({.key = 1, .parent = kNoStem, .span = 0.6F},
                  std::array{Node{{0, 0, 0}, 0.003F, 0}, Node{{0, 0.3F, 0}, 0.002F, 0.3F},
                             Node{{0.18F, 0.54F, 0}, 0, 0.6F}});
    tree.add_stem({.key = 2, .parent = 0, .attachment = 0.2F, .span = 0.1F, .level = 1},
                  std::array{Node{{0, 0.2F, 0}, 0.001F, 0}, Node{{0, 0.2F, 0.1F}, 0, 0.1F}});
    const Skeleton detailed = with_twig_detail(tree, std::array{3e-4F, kHuge}, kTip);
    const std::span<const Node> nodes = detailed.nodes_of(detailed.stems[0]);
    int swellings = 0;
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
        const Vec3 in = glm::normalize(nodes[i].position - nodes[i - 1].position);
        EXPECT_GT(glm::dot(in, glm::normalize(nodes[i + 1].position - nodes[i].position)),
                  std::cos(20 * kDegree));
        swellings += nodes[i].radius > std::max(nodes[i - 1].radius, nodes[i + 1].radius) ? 1 : 0;
    }
    EXPECT_GT(swellings, 10);
    EXPECT_EQ(nodes.back().radius, 0);
    EXPECT_GT(nodes[nodes.size() - 5].radius, 1.2F * kTip);
    EXPECT_GT(detailed.stems.size(), 10);
    EXPECT_LT(glm::distance(detailed.nodes_of(detailed.stems[1])[0].position,
                            node_at(nodes, 0.2F).position),
              1e-5F);
}

}  // namespace
}  // namespace tw::test
