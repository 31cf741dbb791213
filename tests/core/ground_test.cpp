// Trees that stand on a ground, and the forces and brushes that direct them.
#include <sstream>
#include "core/document/explore/planting.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

constexpr Box kBlock{{-1, 0, -1}, {1, 2, 1}};

Document on_block(Document document) {
    return with_shape(
        std::move(document),
        {.role = ShapeRole::ground, .position = kBlock.centre(), .size = kBlock.size()});
}

// In the set, of the stems that pass.
std::vector<Node> nodes_in_set(const Tree& tree, const std::function<bool(const Stem&)>& passes) {
    std::vector<Node> nodes;
    for (const Stem& stem : tree.skeleton->stems) {
        for (const Node& node :
             passes(stem) ? tree.skeleton->nodes_of(stem) : std::span<const Node>())
            nodes.push_back({node.position + tree.environment->origin, node.radius, node.arc});
    }
    return nodes;
}

Vec3 middle_of_nodes(const std::vector<Node>& nodes) {
    Vec3 sum(0);
    for (const Node& node : nodes) sum += node.position;
    return sum / static_cast<float>(nodes.size());
}

bool is_root(const Stem& stem) {
    return stem.is_root;
}
bool is_limb(const Stem& stem) {
    return !stem.is_root && stem.level > 0;
}

TEST(Ground, ATreeOfAnyGeneratorStandsOnItAndItsRootsFollowIt) {
    for (const char* generator : {"weber_penn", "growth", "lsystem"}) {
        const TreePtr tree = built(on_block(small_tree(generator)));
        EXPECT_NEAR(tree->environment->origin.y, 2, 1e-3) << generator;
        const std::vector<Node> roots = nodes_in_set(*tree, is_root);
        ASSERT_GT(roots.size(), 50) << generator;
        EXPECT_GT(share_where(
                      roots,
                      [](const Node& node) {
                          const Vec3 place = node.position;
                          const bool is_deep =
                              kBlock.grown(-2.5F * node.radius - 0.02F).distance_to(place) == 0;
                          return !is_deep && std::min(kBlock.distance_to(place),
                                                      std::abs(place.y)) < 3 * node.radius + 0.02F;
                      }),
                  0.95F)
            << generator;
    }
}

TEST(Ground, RootsWrapItsEdgesForkAndDiveIntoTheSoil) {
    const TreePtr tree = built(on_block(bole()));
    const auto has_dived = [&](const Stem& stem) {
        return stem.is_root && tree->skeleton->nodes_of(stem).back().position.y < -2;
    };
    EXPECT_GE(std::ranges::count_if(tree->skeleton->stems, has_dived), 5);
    EXPECT_GT(std::ranges::count_if(tree->skeleton->stems, is_root), 12);
}

TEST(Ground, RootsKeepOutOfAnObstacleAndCanBePruned) {
    constexpr Box kDoor{{-0.5F, 0, 0.9F}, {0.5F, 1.5F, 1.6F}};
    const auto share_in_door = [&](const Document& document) {
        return share_where(nodes_in_set(*built(document), is_root), [&](const Node& node) {
            return kDoor.grown(-0.08F).distance_to(node.position) == 0;
        });
    };
    const Document open = on_block(bole({"wood.roots=12"}));
    EXPECT_GT(share_in_door(open), 0.005F);
    Document barred = open;
    barred.shapes.push_back(
        {.role = ShapeRole::obstacle, .position = kDoor.centre(), .size = kDoor.size()});
    EXPECT_EQ(share_in_door(barred), 0);
    Document pruned = open;
    pruned.strokes = {{.path = {{0, -2, 1}, {0, -1, 1}}, .radius = 0.7F}};
    EXPECT_EQ(share_in_door(pruned), 0);
}

TEST(Ground, LimbsKeepOutOfIt) {
    constexpr Box kCliff{{0.6F, 0, -9}, {9, 30, 9}};
    const Scratch folder;
    const std::string mesh = folder.write("ledge.obj", box_obj(kBlock) + box_obj(kCliff));
    const TreePtr tree = built(with_shape(sapling(), own_shape(ShapeRole::ground, mesh)));
    EXPECT_GT(share_where(nodes_in_set(*tree, is_limb),
                          [](const Node& node) { return node.position.x < 0.65F; }),
              0.99F);
}

TEST(Ground, AnExportStandsAtItsSpotInTheSet) {
    const Scratch folder;
    const std::string rock = folder.write("rock.obj", box_obj({{-1, 0, -1}, {7, 40, 1}}));
    const Outcome outcome = treewright({"export", "male_fern", "--ground", rock, "--set",
                                        "direction.spot=5,0,0", "-o", folder / "fern.obj"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::istringstream text(contents_of(folder / "fern.obj"));
    std::string word;
    while (text >> word && word != "v") {
    }
    Vec3 first(0);
    text >> first.x >> first.y >> first.z;
    EXPECT_LT(glm::distance(first, Vec3(5, 40, 0)), 1.5F);
}

TEST(Ground, AMeshInMillimetresWithZUpIsGuessedUnlessThatIsTurnedOff) {
    const Scratch folder;
    Document document = with_shape(
        sapling(),
        own_shape(ShapeRole::ground,
                  folder.write("site.obj", box_obj({{-4000, -4000, 0}, {4000, 4000, 1500}}))));
    EXPECT_NEAR(built(document)->environment->origin.y, 1.5F, 1e-3);
    document = with(document, {"shapes.0.unit=cm", "shapes.0.up=z"});
    EXPECT_NEAR(built(document)->environment->origin.y, 15, 1e-2);
}

TEST(Roots, AerialOnesDropToWhatIsBelowAndPropsBranch) {
    const TreePtr tree = built(sapling({"wood.aerial_roots=30", "Ratio=0.04"}));
    const std::vector<Node> roots = nodes_in_set(*tree, is_root);
    EXPECT_GT(share_where(roots, [](const Node& node) { return node.position.y > 0.5F; }), 0.3F);
    EXPECT_GT(share_where(roots, [](const Node& node) { return node.position.y < 0; }), 0);
    const auto props = [](const char* forks) {
        return std::ranges::count_if(built(bole({"wood.prop_roots=6", forks}))->skeleton->stems,
                                     is_root);
    };
    EXPECT_GT(props("wood.prop_forks=0.9"), props("wood.prop_forks=0") + 6);
}

TEST(Forces, BendTheLevelsThatTheyNameWithinTheirReach) {
    const auto limbs_under = [](const SceneShape& force) {
        Document document = sapling();
        document.shapes = {force};
        const TreePtr tree = built(document);
        EXPECT_EQ(hash_of_stems(*tree->skeleton, 0), hash_of_stems(*built(sapling())->skeleton, 0));
        return middle_of_nodes(nodes_in_set(*tree, is_limb));
    };
    const SceneShape idle{
        .role = ShapeRole::attractor, .position = {40, 2, 0}, .size = Vec3(20), .least_level = 1};
    const Vec3 alone = limbs_under(idle);
    SceneShape force = idle;
    force.position.x = 4;
    EXPECT_GT(limbs_under(force).x, alone.x + 0.1F);
    force.strength = -1;
    EXPECT_LT(limbs_under(force).x, alone.x - 0.1F);
    force.role = ShapeRole::direction;
    force.direction = {0, 0, 1};
    EXPECT_LT(limbs_under(force).z, alone.z - 0.1F);
}

TEST(Brushes, KillLeavesDeadWoodOnlyUnderIt) {
    Document document = sapling();
    document.strokes = {{.brush = Brush::kill, .path = {{1, 0, 0}, {1, 5, 0}}, .radius = 0.6F}};
    const TreePtr tree = built(document);
    EXPECT_LT(tree->leaf_count(), built(sapling())->leaf_count());
    EXPECT_GT(middle_of_nodes(nodes_in_set(*tree, [](const Stem& stem) { return stem.is_dead; })).x,
              0.4F);
}

TEST(Drawing, AMirroredLimbHasATwinAndARootCanBecomeALeafyLimb) {
    Document document = sapling({"direction.own_wood=trunk"});
    document.drawn = {
        {.key = 1, .kind = DrawnKind::root, .path = {{0, 0.5F, 0}, {1, 0.6F, 0}, {2, 1, 0}}}};
    const std::size_t as_root = built(document)->leaf_count();
    document = with(document, {"drawn.0.kind=limb"});
    EXPECT_GT(built(document)->leaf_count(), as_root);
    EXPECT_GT(built(document)->skeleton->bounds.lower.x, -1);
    EXPECT_LT(built(with(document, {"drawn.0.mirror=left_right"}))->skeleton->bounds.lower.x,
              -1.9F);
}

TEST(Companions, AreBuiltOnlyForPicturesAndAMissingOneIsNamed) {
    Document document = sapling();
    document.companions = {{.preset = "male_fern", .position = {2, 0, 0}}, {.preset = "triffid"}};
    EXPECT_THAT(built(document)->companions, testing::IsEmpty());
    const TreePtr tree = must(build_tree(document, {.companions = true}));
    ASSERT_EQ(tree->companions.size(), 2);
    EXPECT_EQ(tree->companions[0]->document.name, "Male Fern");
    EXPECT_THAT(tree->picture_faults,
                ElementsAre(AllOf(HasSubstr("companions.1"), HasSubstr("triffid"))));
}

}  // namespace
}  // namespace tw::test
