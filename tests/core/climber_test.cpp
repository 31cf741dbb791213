// Plants that grow over a support, or over a tree.
#include "core/document/explore/planting.h"
#include "core/document/explore/ready_shapes.h"
#include "core/lod/chain.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

Document ivy_on(const Box& wall, const Settings& settings = {}) {
    Document document = preset("wall_ivy", settings);
    document.shapes = {
        {.role = ShapeRole::support, .position = wall.centre(), .size = wall.size()}};
    document.grove.clear();
    return document;
}

constexpr Box kWall{{-4, 0, -1}, {4, 4, -0.2F}};

std::vector<Vec3> places_of(const Tree& tree) {
    std::vector<Vec3> places;
    for (const Node& node : tree.skeleton->nodes)
        places.push_back(node.position + tree.environment->origin);
    return places;
}

TEST(Climber, LiesOnItsWallAndNeverEntersIt) {
    for (const char* seed : {"seed=1", "seed=2", "seed=3"}) {
        const TreePtr tree = built(ivy_on(kWall, {seed}));
        const std::vector<Vec3> places = places_of(*tree);
        EXPECT_GT(tree->skeleton->bounds.upper.y, 3);
        EXPECT_GT(share_where(places, [](Vec3 at) { return kWall.distance_to(at) < 0.08F; }),
                  0.85F);
        EXPECT_EQ(
            share_where(places, [](Vec3 at) { return kWall.grown(-0.02F).distance_to(at) == 0; }),
            0);
    }
}

TEST(Climber, ItsLastLevelLiesOnTheOutsideOfItsHouse) {
    constexpr Box kHouse{{-2, 0, -4}, {2, 3, -0.2F}};
    const TreePtr tree = chained(ivy_on(kHouse, {"climber.age=6"}));
    const Lod& last = tree->geometry.lod(billboard_lod(tree->document));
    EXPECT_LE(last.triangle_count(), 500);
    std::vector<Vec3> corners;
    for (const Part& part : last.parts) {
        for (const Vertex& vertex : part.mesh->vertices)
            corners.push_back(vertex.position + tree->environment->origin);
    }
    ASSERT_GT(corners.size(), 100);
    EXPECT_LT(
        share_where(corners, [&](Vec3 at) { return kHouse.grown(-0.4F).distance_to(at) == 0; }),
        0.05F);
}

TEST(Climber, ADrawnStemHasAsManyBranchesAsItIsGiven) {
    const auto stems_with = [](float branches) {
        Document document = ivy_on(kWall, {"climber.age=3", "climber.cover=1"});
        document.drawn = {
            {.key = 7, .path = {{3, 0, -0.15F}, {3, 2, -0.15F}}, .branches = branches}};
        return built(document)->skeleton->stems.size();
    };
    EXPECT_GT(stems_with(1), stems_with(0) + 10);
}

TEST(Climber, WearsTheReadyMadeIvyAllOver) {
    Document bare = ivy_on(kWall, {"climber.age=4"});
    bare.layers.clear();
    const TreePtr tree = built(with_group(bare, ready("Ivy")));
    EXPECT_EQ(tree->skeleton->stems.size(), built(bare)->skeleton->stems.size());
    float highest = 0;
    for (const Part& part : tree->geometry.lods[0].parts) {
        for (std::size_t i = 0; part.placements && i < part.copies(); ++i)
            highest = std::max(highest, (*part.placements)[i].position.y);
    }
    EXPECT_GT(highest, 0.95F * tree->skeleton->bounds.upper.y);
}

TEST(Climber, StaysOnItsWallWhenAFrameIsAdded) {
    const auto with_ready = [](const Document& document, std::string_view name) {
        const std::vector<ReadyShape> all = ready_shapes(document, kWall);
        return with_shape(document, std::ranges::find(all, name, &ReadyShape::name)->shape);
    };
    const Document on_wall = with_ready(sapling(), "Wall to climb");
    const float width = built(on_wall)->skeleton->bounds.size().x;
    for (const char* frame : {"Arch to climb", "Pergola to climb"})
        EXPECT_NEAR(built(with_ready(on_wall, frame))->skeleton->bounds.size().x / width, 1, 0.3)
            << frame;
}

TEST(Climber, AnOlderOneHasAllTheStemsOfAYounger) {
    const TreePtr young = built(ivy_on(kWall, {"climber.age=3", "climber.cover=1"}));
    const TreePtr old = built(ivy_on(kWall, {"climber.age=5", "climber.cover=1"}));
    EXPECT_GT(old->skeleton->stems.size(), 2 * young->skeleton->stems.size());
    EXPECT_GT(old->skeleton->nodes[0].radius, young->skeleton->nodes[0].radius);
    EXPECT_GT(share_where(young->skeleton->stems,
                          [&](const Stem& stem) {
                              return std::ranges::count(old->skeleton->stems, stem.key,
                                                        &Stem::key) > 0;
                          }),
              0.95F);
}

TEST(Climber, FacesItsLeafyShootsOutFromTheWall) {
    const TreePtr tree = built(ivy_on(kWall, {"climber.age=3"}));
    const Part& part = *std::ranges::find_if(
        tree->geometry.lods[0].parts, [](const Part& own) { return own.placements != nullptr; });
    EXPECT_GT(share_where(*part.placements,
                          [](const Placement& shoot) {
                              return (unpack(shoot.orientation) * kUp).z > 0.3F;
                          }),
              0.8F);
}

TEST(Climber, ABrushSaysWhereItMayAndMayNotGrow) {
    const auto share_near = [](const Document& document, Vec3 middle, float radius) {
        return share_where(places_of(*built(document)),
                           [&](Vec3 at) { return glm::distance(at, middle) < radius; });
    };
    const Vec3 window(0.5F, 1.5F, -0.2F);
    Document document = ivy_on(kWall);
    const float free = share_near(document, window, 0.5F);
    EXPECT_GT(free, 0.02F);
    document.strokes = {{.brush = Brush::bar, .path = {window, window}, .radius = 0.6F}};
    EXPECT_EQ(share_near(document, window, 0.5F), 0);
    document.strokes[0].brush = Brush::invite;
    EXPECT_GT(share_near(document, window, 0.7F), 0.4F);
}

TEST(Climber, StartsOutsideAHouseThatSurroundsTheOrigin) {
    constexpr Box kHouse{{-5, 0, -4}, {5, 6, 4}};
    const Scratch folder;
    const TreePtr tree = built(
        with_shape(preset("wall_ivy"),
                   own_shape(ShapeRole::support, folder.write("house.obj", box_obj(kHouse)))));
    EXPECT_EQ(tree->document.shapes.size(), 1);
    EXPECT_GT(share_where(places_of(*tree),
                          [](Vec3 at) { return at.z > 4 && at.z < 4.1F && at.y > 0.1F; }),
              0.8F);
}

TEST(Climber, CrossesADoorstepToItsWall) {
    Document document = ivy_on({{-4, 0, -2}, {4, 4, -0.9F}});
    document.shapes.push_back(
        {.role = ShapeRole::support, .position = {0, 0.075F, -0.5F}, .size = {2, 0.15F, 0.8F}});
    for (document.seed = 1; document.seed < 5; ++document.seed)
        EXPECT_GT(built(document)->skeleton->bounds.upper.y, 2.5F) << document.seed;
}

TEST(Climber, TwinesUpAPostAndCrossesAPergola) {
    Document document = preset("wisteria");
    document.shapes = {{.role = ShapeRole::support,
                        .form = ShapeForm::pergola,
                        .position = {1.75F, 1.3F, -1.35F},
                        .size = {4.2F, 2.6F, 3}}};
    document.grove.clear();
    const TreePtr tree = built(document);
    const std::vector<Vec3> places = places_of(*tree);
    EXPECT_GT(
        share_where(places, [](Vec3 at) { return at.y > 2.2F && std::abs(at.x - 1.75F) < 1; }),
        0.1F);
    float turned = 0;
    const Vec2 post(-0.06F, -0.14F);
    const auto stem = tree->skeleton->nodes_of(tree->skeleton->stems[0]);
    const auto bearing = [&](const Node& node) {
        return std::atan2(node.position.x - post.x, node.position.z - post.y);
    };
    for (std::size_t i = 1; i < stem.size() && stem[i].position.y < 2; ++i)
        turned += std::remainder(bearing(stem[i]) - bearing(stem[i - 1]), kTau);
    EXPECT_GT(std::abs(turned), kTau);
}

TEST(Climber, AStemThatFallsFromItsPergolaTakesNoRoot) {
    for (const int seed : {1, 2, 3, 52, 4101}) {
        const TreePtr tree = built(preset("wisteria", {fmt::format("seed={}", seed)}));
        const Skeleton& vine = *tree->skeleton;
        const auto is_a_post = [&](const Node& node) {
            return node.radius > 0.012F && node.position.y > 0.3F && node.position.y < 1.5F &&
                   !tree->environment->set.nearest(node.position, 0.4F);
        };
        EXPECT_EQ(std::ranges::count_if(vine.nodes, is_a_post), 0) << seed;
    }
}

TEST(Climber, WhatClingsIsStillInTheWind) {
    const TreePtr tree = built(preset("wisteria"), BuildGoal::lighting);
    int swaying = 0;
    for (std::size_t index = 0; index < tree->skeleton->stems.size(); ++index) {
        const bool sways = (*tree->sway)[index].flexibility != 0;
        EXPECT_FALSE(sways && tree->skeleton->stems[index].clings);
        swaying += sways ? 1 : 0;
    }
    EXPECT_GT(swaying, 20);
}

TEST(Climber, PastItsLimitIsRefusedWithTheRemedy) {
    const Document document =
        ivy_on({{-200, 0, -1}, {200, 200, -0.2F}},
               {"climber.age=100", "climber.yearly=5", "climber.spacing=0.03"});
    EXPECT_THAT(error_of(build_tree(document)), HasSubstr("wider spacing"));
}

TEST(Climber, IvyOnATreeLiesOnItsButtressedWood) {
    const Document bare = bole({"wood.roots=5", "wood.buttress=1"});
    const TreePtr tree = built(with_group(bare, ready("Ivy")));
    std::vector<Vec3> clinging;
    for (const Stem& stem : tree->skeleton->stems) {
        if (stem.vine_layer != 0 && stem.clings)
            clinging.push_back(tree->skeleton->nodes_of(stem).back().position);
    }
    ASSERT_GT(clinging.size(), 20);
    std::vector<Triangle> faces;
    const TreePtr host = built(bare);
    for (const Part& part : host->geometry.lods[0].parts) {
        const Mesh& mesh = *part.mesh;
        for (std::size_t i = 0; !part.placements && i < 3 * mesh.triangle_count(); i += 3)
            faces.push_back({mesh.vertices[mesh.index(i)].position,
                             mesh.vertices[mesh.index(i + 1)].position,
                             mesh.vertices[mesh.index(i + 2)].position});
    }
    const Body bark({.role = ShapeRole::support},
                    std::make_shared<TriangleTree>(std::move(faces), true));
    EXPECT_GT(
        share_where(clinging, [&](Vec3 at) { return at.y < 0.1F || bark.nearest(at, 0.06F); }),
        0.9F);
}

TEST(Climber, OpensFromItsStoredFile) {
    const TreePtr tree = built(preset(source_path("tests/fixtures/format3_set.json").string()));
    EXPECT_EQ(tree->skeleton->stems.size(), 48);
    EXPECT_NEAR(tree->skeleton->bounds.upper.y, 2.0601F, 1e-3);
    EXPECT_EQ(tree->document.companions.at(0).preset, "male_fern");
    EXPECT_EQ(tree->document.views.at(0).lens, 50);
}

}  // namespace
}  // namespace tw::test
