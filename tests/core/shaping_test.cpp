// Drawn stems, curves, crowns, obstacles, outlines and brushes, on every generator.
#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <map>
#include <set>

#include "core/document/explore/drawing.h"
#include "core/document/explore/essentials.h"
#include "core/document/table/table.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "core/structure/measure.h"
#include "core/structure/steps/reshape.h"
#include "core/structure/steps/steps.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

class Shaped : public testing::TestWithParam<std::string> {
protected:
    Scratch folder;
    Document document = small_tree(GetParam());
    const TreePtr plain = built(document);
    const float height = plain->skeleton->bounds.upper.y;

    TreePtr shaped() const {
        TreePtr tree = built(document);
        EXPECT_EQ(faults_of(*tree->skeleton), "");
        return tree;
    }
    Vec3 on_trunk(float share) const {
        return node_at(plain->skeleton->nodes_of(plain->skeleton->stems[0]),
                       share * plain->skeleton->stems[0].span)
            .position;
    }
};

float wood_length(const Tree& tree) {
    float length = 0;
    for (const Stem& stem : tree.skeleton->stems)
        length += length_of(tree.skeleton->nodes_of(stem));
    return length;
}

// Of the cells of a grid over the box, the share that hold a point.
float share_reached(const std::vector<Vec3>& points, const Box& box, Vec3 cells) {
    std::set<std::array<int, 3>> reached;
    for (const Vec3 point : points) {
        const glm::ivec3 cell =
            glm::clamp((point - box.lower) / box.size() * cells, Vec3(0), cells - 1.F);
        reached.insert({cell.x, cell.y, cell.z});
    }
    return static_cast<float>(reached.size()) / (cells.x * cells.y * cells.z);
}

TEST_P(Shaped, ADrawnLimbIsClothedAndOutlastsANewSeed) {
    const Vec3 tip = Vec3(1.2F, 0.5F, 0) * height;
    document =
        with_drawn_stem(document, {.path = {on_trunk(0.3F), Vec3(0.6F, 0.3F, 0) * height, tip}});
    for (const int seed : {document.seed, 77}) {
        document.seed = seed;
        const TreePtr tree = shaped();
        const Stem& limb =
            *std::ranges::find(tree->skeleton->stems, document.drawn[0].key, &Stem::key);
        EXPECT_LT(glm::distance(tree->skeleton->nodes_of(limb).back().position, tip),
                  0.02F * height);
        EXPECT_LT(
            glm::distance(tree->skeleton->nodes_of(limb)[0].position,
                          node_at(tree->skeleton->nodes_of(tree->skeleton->stems[limb.parent]),
                                  limb.attachment)
                              .position),
            1e-3F);
        EXPECT_GT(std::ranges::count_if(corners_of(*tree, true),
                                        [&](Vec3 point) { return point.x > 0.9F * height; }),
                  8);
    }
}

TEST_P(Shaped, ADrawnTrunkReplacesTheGrownOneAndTakesDrawnRoots) {
    document = with_drawn_stem(
        document, {.kind = DrawnKind::trunk, .path = {{9, 0, 0}, {9.5F, 2, 0}, {9, 4, 0}}});
    document =
        with_drawn_stem(document, {.kind = DrawnKind::root, .path = {{9, 0.1F, 0}, {11, 0, 0}}});
    const TreePtr tree = shaped();
    EXPECT_GT(tree->skeleton->bounds.lower.x, 4);
    EXPECT_GT(tree->leaf_count(), 0);
    EXPECT_EQ(
        std::ranges::count_if(tree->skeleton->stems, [](const Stem& stem) { return stem.is_root; }),
        1);
    document.drawn[0].branches = 0;
    EXPECT_EQ(shaped()->skeleton->stems.size(), 2);
    remove_drawn_stem(document, document.drawn[0].key);
    EXPECT_EQ(document.direction.own_wood, OwnWood::all);
}

TEST_P(Shaped, AFlatCurveChangesNothingAndASlopedOneFollowsTheParent) {
    document = with(document, {"curves.level_1.length=0:1, 0.4:1, 1:1", "curves.level_2.droop=1"});
    EXPECT_EQ(hash_of(*shaped()->skeleton), hash_of(*plain->skeleton));
    document = with(document, {"curves.level_1.length=0:0.5, 1:1.5"});
    const TreePtr tree = shaped();
    std::map<float, float> ratios;
    for (const Stem& stem : plain->skeleton->stems) {
        const Stem& after = *std::ranges::find(tree->skeleton->stems, stem.key, &Stem::key);
        if (stem.parent == 0 && !stem.is_fork) ratios[stem.attachment] = after.length / stem.length;
    }
    EXPECT_NEAR(ratios.begin()->second, 0.5, 0.02);
    EXPECT_TRUE(std::ranges::is_sorted(ratios, {}, [](const auto& entry) { return entry.second; }));
    EXPECT_GT(ratios.rbegin()->second, 1.1);
    document = with(document, {"curves.level_1.length=1", "curves.level_1.density=2"});
    EXPECT_EQ(measure(*shaped()->skeleton).levels[1].stems,
              2 * measure(*plain->skeleton).levels[1].stems);
}

TEST_P(Shaped, ItLeansTheWayThatItIsTold) {
    document = with(document, {"lean.angle=30", "lean.towards=180"});
    const Vec3 moved = shaped()->skeleton->bounds.centre() - plain->skeleton->bounds.centre();
    EXPECT_LT(moved.z, -0.1F * height);
    EXPECT_LT(std::abs(moved.x), 0.05F * height);
}

TEST_P(Shaped, ItFillsAClosedMeshIntoItsCorners) {
    // An L, with one arm far from the trunk.
    const std::array arms{Box{Vec3(-0.3F, 0.3F, -0.2F) * height, Vec3(0.1F, 1, 0.2F) * height},
                          Box{Vec3(0, 0.3F, -0.2F) * height, Vec3(0.9F, 0.6F, 0.2F) * height}};
    document.shapes = {{.mesh = folder.write("l.obj", box_obj(arms[0]) + box_obj(arms[1]))}};
    const TreePtr tree = shaped();
    const std::vector<Vec3> leaves = corners_of(*tree, true);
    const auto is_inside = [&](Vec3 point) {
        return std::ranges::any_of(arms, [&](const Box& arm) {
            return arm.grown(0.05F * height).overlaps({point, point});
        });
    };
    EXPECT_GT(share_where(leaves, is_inside), 0.99F);
    EXPECT_GT(share_where(corners_of(*tree, false), is_inside), 0.9F);
    for (const Box& arm : arms) {
        std::vector<Vec3> own;
        std::ranges::copy_if(leaves, std::back_inserter(own),
                             [&](Vec3 point) { return arm.overlaps({point, point}); });
        EXPECT_GT(share_reached(own, arm, {3, 3, 2}), 0.94F);
    }
}

TEST_P(Shaped, ItTurnsAsideFromAWallHoweverThin) {
    const float x = 0.35F * plain->skeleton->bounds.upper.x + on_trunk(0.9F).x;
    const std::string sheet =
        fmt::format("v {0} -1 -99\nv {0} -1 99\nv {0} 99 99\nv {0} 99 -99\nf 1 2 3 4\n", x);
    for (const std::string& wall : {sheet, box_obj({{x, -1, -99}, {x + 1, 99, 99}})}) {
        document.shapes = {{.role = ShapeRole::obstacle, .mesh = folder.write("wall.obj", wall)}};
        const TreePtr tree = shaped();
        for (const bool foliage : {false, true})
            EXPECT_LT(
                share_where(corners_of(*tree, foliage), [&](Vec3 point) { return point.x > x; }),
                0.002F);
        // A tree that was merely cut off would lose all that was beyond it. A grown one is shaded.
        if (GetParam() == "growth") continue;
        EXPECT_GT(tree->skeleton->stems.size(),
                  0.97 * static_cast<double>(plain->skeleton->stems.size()));
        EXPECT_GT(wood_length(*tree), 0.85F * wood_length(*plain));
    }
}

TEST_P(Shaped, ItKeepsAboveTheGroundOnlyIfAsked) {
    document = with(document, {"curves.level_1.droop=3.5", "curves.level_1.length=3",
                               "direction.above_ground=off"});
    EXPECT_LT(shaped()->skeleton->bounds.lower.y, -0.02F * height);
    document.direction.above_ground = true;
    EXPECT_GE(shaped()->skeleton->bounds.lower.y, 0);
}

TEST_P(Shaped, ItIsTrainedFlatWithAnArmEachWayAlongEveryWire) {
    for (const int wires : {0, 3}) {
        document.shapes = {{.role = ShapeRole::trellis,
                            .position = {0, 0.6F * height, 0},
                            .size = Vec3(1.2F, 0.8F, 0.15F) * height,
                            .turn = 90,
                            .wires = wires}};
        const TreePtr tree = shaped();
        EXPECT_LT(tree->skeleton->bounds.size().x, 0.2F * height);
        EXPECT_GT(tree->skeleton->bounds.size().z, height);
        EXPECT_EQ(std::ranges::count_if(
                      tree->skeleton->stems,
                      [](const Stem& stem) { return stem.is_drawn && stem.level == 1; }),
                  2 * wires);
        EXPECT_GT(tree->leaf_count(), 0);
    }
}

TEST_P(Shaped, ItTakesAnOutlineFromTheFrontAndTheSideAndKeepsItsHeight) {
    const auto picture = [&](const char* name, float middle, float half_width) {
        const auto is_tree = [=](Vec2 place) {
            return glm::length((place - Vec2(middle, 0.65F)) / Vec2(half_width, 0.35F)) < 1 ||
                   (std::abs(place.x - middle * place.y) < 0.02F && place.y < 0.5F);
        };
        return folder.write(name, encode_png(picture_of(is_tree, {rgb(0x204010), 255}, {})));
    };
    document.outline.front = picture("front.png", 0.12F, 0.36F);
    for (const bool has_side : {false, true}) {
        if (has_side) document.outline.side = picture("side.png", 0.1F, 0.15F);
        const TreePtr tree = shaped();
        Box crown;
        for (const Vec3 point : corners_of(*tree, true))
            crown.add(point / tree->environment->height);
        EXPECT_NEAR(tree->skeleton->bounds.upper.y, height, 0.06F * height);
        EXPECT_NEAR(crown.lower.x, -0.24, 0.06);
        EXPECT_NEAR(crown.upper.x, 0.48, 0.06);
        // With no side, it is about as deep as it is wide.
        EXPECT_NEAR(crown.size().z, has_side ? 0.3 : 0.72, 0.14);
        EXPECT_NEAR(crown.centre().z, has_side ? -0.1 : 0, 0.06);
        const auto at_height = [&](const Node& node) {
            return std::abs(node.position.y / tree->environment->height - 0.2F);
        };
        EXPECT_NEAR(
            std::ranges::min(tree->skeleton->nodes_of(tree->skeleton->stems[0]), {}, at_height)
                    .position.x /
                height,
            0.022, 0.015);
    }
}

TEST_P(Shaped, BrushesChangeOnlyWhatTheyCover) {
    const Vec3 middle(0, 0.7F * height, 0);
    const auto leaves_within = [&](const Tree& tree, float least, float most) {
        return std::ranges::count_if(corners_of(tree, true), [&](Vec3 point) {
            const float apart = glm::length(Vec2(point - middle)) / height;
            return apart >= least && apart < most;
        });
    };
    const auto before = static_cast<float>(leaves_within(*plain, 0, 0.2F));
    for (const auto& [brush, least, most] : {std::tuple{Brush::prune, 0.F, 0.15F},
                                             {Brush::thin, 0.15F, 0.7F},
                                             {Brush::thicken, 1.8F, 4.F}}) {
        document.strokes = {{brush, {middle}, middle + Vec3(0, 0, 500), 0.35F * height}};
        const TreePtr tree = shaped();
        EXPECT_THAT(static_cast<float>(leaves_within(*tree, 0, 0.2F)) / before,
                    AllOf(testing::Ge(least), testing::Le(most)));
        if (brush != Brush::prune) {
            EXPECT_EQ(leaves_within(*tree, 0.55F, 9), leaves_within(*plain, 0.55F, 9));
        }
        EXPECT_EQ(wood_length(*tree) < wood_length(*plain), brush == Brush::prune);
    }
}

TEST_P(Shaped, AnyDirectionGivesASoundTreeThatSavesExactly) {
    const auto between = [](float least, float most) {
        return std::lerp(least, most,
                         static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 21))) / 20);
    };
    const auto place = [&] {
        return as_stored(Vec3(between(-1, 1), between(-0.1F, 1.2F), between(-1, 1)) * height *
                         *rc::gen::element(0.F, 0.1F, 1.F, 1.F));
    };
    const auto some = [] { return *rc::gen::element(0, 0, 1, 1, 2); };
    EXPECT_TRUE(rc::check([&] {
        Document own = with(document, {"direction.fullness=0.1", "mesh.detail=0.3"});
        own.direction.lean = between(0, 80);
        own.direction.own_wood =
            *rc::gen::element(OwnWood::all, OwnWood::all, OwnWood::trunk, OwnWood::none);
        own.direction.curves[some()] = {{{{0, between(0, 2)}, {1, between(0, 2)}}},
                                        {{{0, between(0, 4)}, {1, 1}}},
                                        {{{0, between(0, 4)}, {1, 1}}},
                                        {{{0, between(0, 2)}, {1, 1}}},
                                        {{{0, between(0, 4)}, {1, 1}}}};
        for (int left = some(); left > 0; --left)
            own = with_drawn_stem(own, {.kind = static_cast<DrawnKind>(*rc::gen::element(0, 1, 2)),
                                        .path = {place(), place(), place()},
                                        .thickness = between(0.05F, 6),
                                        .branches = between(0, 2),
                                        .reach = between(0.05F, 2)});
        for (int left = some(); left > 0; --left)
            own.shapes.push_back({static_cast<ShapeRole>(*rc::gen::element(0, 1, 1, 2, 3, 4)),
                                  static_cast<ShapeForm>(*rc::gen::element(0, 1, 2, 3)), "",
                                  MeshUp::usual, glm::abs(place()), glm::abs(place()) + 0.01F, 1,
                                  between(0, 90), between(0, 1), some()});
        for (int left = some(); left > 0; --left)
            own.strokes.push_back(
                {static_cast<Brush>(some()), {place()}, place(), between(0.01F, height)});
        own.edits = {{.stem = plain->skeleton->stems[some()].key,
                      .keep = std::min(between(0, 3), 1.F),
                      .thickness = between(0.05F, 4),
                      .moves = {place() / height}}};
        RC_LOG() << write_preset(own, {});
        const TreePtr tree = built(own);
        RC_ASSERT(faults_of(*tree->skeleton) == "");
        RC_ASSERT(faults_of(tree->geometry.lods[0]) == "");
        RC_ASSERT(changed_stages(must(read_preset(write_preset(own, {}), {})), own) == 0U);
    }));
}

INSTANTIATE_TEST_SUITE_P(Generators, Shaped, testing::Values("weber_penn", "growth", "lsystem"),
                         [](const auto& named) { return named.param; });

TEST(Shaping, AGrownTreeLeansFromTheShadeOfANeighbourThatItNeverTouches) {
    Document document = preset("grown_tree", {"TL_AGE=20"});
    const std::size_t alone =
        hash_of(*built(with(document, {"direction.above_ground=on"}))->skeleton);
    document.shapes = {{.role = ShapeRole::obstacle, .position = {500, 1, 0}}};
    EXPECT_EQ(hash_of(*built(document)->skeleton), alone);
    const TreePtr open = built(document);
    const float x = open->skeleton->bounds.upper.x + 1;
    document.shapes = {
        {.role = ShapeRole::neighbour, .position = {x + 5, 15, 0}, .size = {10, 30, 60}}};
    const TreePtr shaded = built(document);
    EXPECT_LT(shaded->leaf_count(), open->leaf_count());
    EXPECT_LT(share_where(shaded->skeleton->leaves,
                          [](const Placement& leaf) { return leaf.position.x > 0; }),
              0.48F);
}

TEST(Shaping, EditsSurviveAChangeOfTheTrunksSegments) {
    const Scratch folder;
    Document document = preset("paper_black_oak", {"2Branches=4", "Leaves=1"});
    const TreePtr whole = built(document);
    for (const Stem& stem : whole->skeleton->stems) {
        if (stem.level == 1 && !stem.is_fork && stem.key % 5 == 0)
            document.edits.push_back({.stem = stem.key, .length = 1.5F});
    }
    const std::vector<Key> renamed = built(with(document, {"0CurveRes=14"}))->lost_edits;
    ASSERT_THAT(renamed, Not(testing::IsEmpty()));
    const Outcome outcome =
        treewright({"export", folder.write("oak.json", write_preset(document, {})), "--set",
                    "0CurveRes=14", "-o", folder / "finer.json"});
    const TreePtr finer = built(preset(folder / "finer.json"));
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(finer->lost_edits, testing::IsEmpty());
    // Each is on a limb from about the same height, in a tree that has forked quite differently.
    for (const Key stem : renamed)
        EXPECT_NEAR(edit_of(finer->found_edits, stem).place.foot.y,
                    edit_of(finer->document.edits, stem).place.foot.y, 0.2F);
}

TEST(Shaping, AnEditWhoseLevelHasGoneTakesNoLimbInstead) {
    Document document = sapling();
    document.edits = {
        {.stem = std::ranges::find(built(document)->skeleton->stems, 2, &Stem::level)->key,
         .keep = 0}};
    note_places(built(document)->found_edits, document.edits);
    EXPECT_EQ(built(with(document, {"Levels=2"}))->lost_edits.size(), 1);
}

TEST(Shaping, APadAddsFoliageAndTakesNone) {
    Document document = sapling();
    const TreePtr plain = built(document);
    document.shapes = {{.role = ShapeRole::pad, .position = {4, 3, 0}}};
    const TreePtr padded = built(document);
    const auto within = [](const Tree& tree, float least, float most) {
        return std::ranges::count_if(corners_of(tree, true),
                                     [&](Vec3 point) { return point.x > least && point.x < most; });
    };
    EXPECT_EQ(within(*padded, -9, 0), within(*plain, -9, 0));
    EXPECT_GT(within(*padded, 3.5F, 4.5F), 100);
}

TEST(Shaping, ATrunkRisesThoughItsLineFirstDips) {
    const Document document =
        with_drawn_stem(sapling({"wood.roots=3"}),
                        {.kind = DrawnKind::trunk,
                         .path = {{0, 0, 0}, {0, -0.15F, 0}, {-0.5F, 1.7F, 0}, {0, 4, 0}}});
    const TreePtr tree = built(document);
    EXPECT_TRUE(std::ranges::is_sorted(tree->skeleton->nodes_of(tree->skeleton->stems[0]), {},
                                       [](const Node& node) { return node.position.y; }));
}

TEST(Shaping, ADrawnLimbStaysThoughACrownIsFarBelowIt) {
    Document document = with_drawn_stem(sapling(), {.path = {{0, 4, 0}, {3, 4, 0}}});
    document.shapes = {{.position = {0, 1, 0}, .size = {2, 1, 1}}};
    EXPECT_GT(
        share_where(corners_of(*built(document), true), [](Vec3 point) { return point.x > 2; }), 0);
}

TEST(Shaping, ShapesReachEveryLodTheRecipeAndTheHeightSlider) {
    const Scratch folder;
    const Box box{{-1, 1, -0.4F}, {1, 2.5F, 0.4F}};
    const std::string tree = folder.write("tree.json", write_preset(sapling(), {}));
    ASSERT_EQ(
        treewright({"export", tree, "--inside", folder.write("box.obj", box_obj(box)), "--avoid",
                    folder.write("rock.obj", box_obj({{0.5F, 0, -1}, {2, 1.5F, 1}})), "-o",
                    folder / "tree.glb"})
            .status,
        0);
    const Document recipe = preset(folder / "tree.glb");
    ASSERT_EQ(recipe.shapes.size(), 2);
    const TreePtr chain = chained(recipe);
    for (const Lod& lod : chain->geometry.lods) {
        for (const Part& part : lod.parts) EXPECT_LT(part.mesh->bounds().upper.y, 2.9F);
    }
    EXPECT_NEAR(built(resized(recipe, 2))->skeleton->bounds.upper.y, 5, 0.2);
}

TEST(Shaping, AnOutlineThatIsWhollyErasedLeavesTheFoliageAsItWas) {
    Document document = preset("apple");
    document.direction.above_ground = true;
    document.layers[0].wood.lowest = 0.6F;
    const std::size_t triangles = built(document)->geometry.lod(0).triangle_count();
    document.loops = {
        {.path = {{-0.3F, 0.2F, 0}, {0.3F, 0.2F, 0}, {0, 1, 0}}},
        {.path = {{-2, -1, 0}, {2, -1, 0}, {0, 4, 0}}, .erases = true},
    };
    EXPECT_EQ(built(document)->geometry.lod(0).triangle_count(), triangles);
}

TEST(Shaping, AStoredTreeOpensWhole) {
    const Document stored = preset(source_path("tests/fixtures/format2_direction.json").string());
    EXPECT_EQ(std::tuple(stored.drawn.size(), stored.shapes.size(), stored.strokes.size(),
                         stored.loops.size()),
              std::tuple(7, 3, 1, 1));
    EXPECT_EQ(built(stored)->found_edits.size(), 1);
}

TEST(Shaping, AFaultInAFileNamesTheField) {
    for (const auto& [lists, message] : {
             std::pair{R"("drawn": [{"key": "00000000000000aa", "path": [[0, 0, 0]]}])",
                       "drawn.0.path needs two points"},
             {R"("drawn": [{"key": "00000000000000aa", "path": [[0, 0], [1, 1]]}])",
              "drawn.0.path cannot be"},
             {R"("strokes": [{"path": []}])", "strokes.0.path needs a point"},
             {R"("shapes": [{"size": [1, 0, 1]}])", "shapes.0.size cannot be"},
             {R"("outline": {"loops": [{}]})", "outline.loops.0.path is missing"},
         })
        EXPECT_THAT(error_of(read_preset(fmt::format(R"({{"format": 2, {}}})", lists), {})),
                    HasSubstr(message));
}

}  // namespace
}  // namespace tw::test
