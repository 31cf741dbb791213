// Shapes as they come from other programs: with floors and holes, and in other units and axes.
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

// A square of 40 metres, in quads of 2.
std::string terrain_obj(const std::function<float(Vec2)>& height) {
    constexpr int kPoints = 21;
    std::string text;
    for (int point = 0; point < kPoints * kPoints; ++point) {
        const Vec2 at = Vec2(glm::ivec2(point % kPoints, point / kPoints)) * 2.F - 20.3F;
        text += fmt::format("v {} {} {}\n", at.x, height(at), at.y);
        if (point % kPoints > 0 && point > kPoints)
            text += fmt::format("f -1 {} {} -2\n", -1 - kPoints, -2 - kPoints);
    }
    return text;
}

TreePtr beside_site(Document document, const std::string& obj) {
    const Scratch folder;
    document.shapes = {{.role = ShapeRole::obstacle, .mesh = folder.write("site.obj", obj)}};
    return built(document);
}

TEST(Site, AFlatFloorChangesNothing) {
    for (const char* generator : {"weber_penn", "growth", "lsystem"}) {
        Document document =
            with(small_tree(generator), {"direction.above_ground=on", "wood.roots=4"});
        const std::size_t alone = hash_of(*built(document)->skeleton);
        for (const std::string& floor :
             {terrain_obj([](Vec2) { return 0.F; }), terrain_obj([](Vec2) { return 0.01F; }),
              box_obj({{-9, -1, -9}, {9, 0, 9}})}) {
            const TreePtr tree = beside_site(document, floor);
            EXPECT_EQ(hash_of(*tree->skeleton), alone) << generator;
            EXPECT_THAT(warnings_of(*tree), Not(testing::Contains(HasSubstr("site.obj"))));
        }
        document.shapes = {
            {.role = ShapeRole::obstacle, .position = {0, -0.5F, 0}, .size = {9, 1, 9}}};
        EXPECT_EQ(hash_of(*built(document)->skeleton), alone) << generator;
    }
}

TEST(Site, ATreeStandsOnASlopeAndKeepsOutOfItAndOfItsWall) {
    const auto height = [](Vec2 at) { return 0.1F + 0.5F * at.x + 0.1F * std::sin(at.y); };
    for (const char* generator : {"weber_penn", "growth"}) {
        const Document document = with(small_tree(generator), {"direction.above_ground=on"});
        const TreePtr tree =
            beside_site(document, terrain_obj(height) + box_obj({{-9, -9, 0.8F}, {9, 30, 2}}));
        EXPECT_GT(tree->skeleton->bounds.upper.y, 0.8F * built(document)->skeleton->bounds.upper.y)
            << generator;
        EXPECT_LT(tree->skeleton->bounds.upper.z, 0.85F) << generator;
        EXPECT_GT(share_where(corners_of(*tree, true),
                              [&](Vec3 at) { return at.y > height({at.x, at.z}) - 0.1F; }),
                  0.995F);
    }
}

TEST(Site, WhatWouldMakeNonsenseOfTheTreeIsRefusedWithItsRemedy) {
    const Scratch folder;
    const std::string house = box_obj({{-5, 0, -5}, {5, 8, 5}});
    for (const auto& [flag, obj, cause] : std::vector<std::array<std::string, 3>>{
             {"--avoid", house, "foot is inside"},
             {"--avoid", terrain_obj([](Vec2) { return 0.F; }) + house, "foot is inside"},
             {"--avoid", terrain_obj([](Vec2) { return 1.F; }), "1 m above the tree's foot"},
             {"--inside", box_obj({{-200, 150, -200}, {200, 500, 200}}), "400 by 350 by 400 m"},
             {"--inside", box_obj({{-2, -2, 1.5F}, {2, 2, 5}}), "made with Z up"},
             {"--inside", box_obj({{200, 1, -2}, {204, 5, 2}}), "far from the tree's foot"}}) {
        for (const char* tree : {"apple", "fan_palm"}) {
            const Outcome outcome = treewright({"info", tree, flag, folder.write("a.obj", obj)});
            EXPECT_EQ(outcome.status, 1) << tree << cause;
            EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.obj"), HasSubstr(cause),
                                           HasSubstr("shapes.0.scale=0.01")));
        }
    }
}

TEST(Site, TheRemediesWorkAndAStoredTreeStillOpens) {
    const Scratch folder;
    const auto described = [&](const Box& box, const std::string& setting) {
        const Outcome outcome = treewright(
            {"info", "saguaro", "--inside", folder.write("a.obj", box_obj(box)), "--set", setting});
        return outcome.out.substr(0, outcome.out.find("Crown"));
    };
    const std::string wanted = described({{-2, 1.5F, -2}, {2, 5, 2}}, "shapes.0.scale=1");
    EXPECT_THAT(wanted, HasSubstr("Height"));
    EXPECT_EQ(described({{-200, 150, -200}, {200, 500, 200}}, "shapes.0.scale=0.01"), wanted);
    EXPECT_EQ(described({{-2, -2, 1.5F}, {2, 2, 5}}, "shapes.0.up=z"), wanted);
    EXPECT_THAT(beside_site(sapling(), box_obj({{-5, 0, -5}, {5, 8, 5}}))->advice,
                ElementsAre(HasSubstr("foot is inside")));
}

TEST(Site, AShapeThatDoesLessThanItSeemsToDrawsAWarning) {
    const Scratch folder;
    for (const auto& [flag, file, cause] : std::vector<std::array<std::string, 3>>{
             {"--avoid", folder.write("far.obj", box_obj({{50, 0, -9}, {51, 9, 9}})),
              "does not touch"},
             {"--inside", folder.write("sunk.obj", box_obj({Vec3(-0.7F), Vec3(0.7F)})),
              "lower 50%"},
             {"--inside", case_file("thin_tiers.obj"), "too thin"}}) {
        const Outcome outcome = treewright({"info", "boxwood_shrub", flag, file});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST(Site, ACrownWithAHoleIsFilled) {
    Document document = preset("boxwood_shrub");
    document.shapes = {{.mesh = case_file("ball_open_below.obj")}};
    const TreePtr tree = built(document);
    EXPECT_THAT(warnings_of(*tree), ElementsAre());
    const std::vector<Vec3> foliage = corners_of(*tree, true);
    const auto from_middle = [](Vec3 at) { return glm::distance(at, Vec3(0, 0.9F, 0)); };
    EXPECT_GT(share_where(foliage, [&](Vec3 at) { return from_middle(at) < 0.66F; }), 0.98F);
    EXPECT_GT(share_where(foliage, [&](Vec3 at) { return from_middle(at) > 0.45F; }), 0.3F);
}

TEST(Site, AnOutlineKeepsPadsAndSaysWhenItReplacesACrown) {
    const Scratch folder;
    const auto outlined = [&](const char* tree) {
        return treewright({"export", tree, "--outline", case_file("cone_sketch.png"), "-o",
                           folder / "a.json"})
            .err;
    };
    EXPECT_EQ(outlined("bonsai"), "");
    EXPECT_EQ(preset(folder / "a.json").shapes, preset("bonsai").shapes);
    EXPECT_THAT(outlined("box_hedge"), HasSubstr("takes the place of the tree's own crown"));
}

}  // namespace
}  // namespace tw::test
