// Plants with no trunk.
#include "core/foliage/organ_mesh.h"
#include "core/tree/plant_lines.h"
#include "tests/support/layers.h"
#include "tests/support/scratch.h"

namespace tw::test {
namespace {

Skeleton stems_of(const Settings& settings) {
    return *built(with({.generator = Generator::trunkless,
                        .wood = {.keeps_apart = false},
                        .layers = {}},
                       settings))
                ->skeleton;
}

TEST(Trunkless, EveryHabitHasItsStemsAndKeepsToItsSize) {
    for (const std::string habit : {"rosette", "tuft", "canes", "mat"}) {
        const Skeleton plant =
            stems_of({"trunkless.habit=" + habit, "trunkless.stems=30", "trunkless.height=2",
                      "trunkless.foot=1", "trunkless.spread=1.5", "trunkless.unevenness=0"});
        EXPECT_EQ(std::ranges::count(plant.stems, kNoStem, &Stem::parent), 30) << habit;
        EXPECT_NEAR(plant.bounds.upper.y, 2, 0.15) << habit;
        EXPECT_NEAR(plant.bounds.size().x, 4, 0.7) << habit;
        EXPECT_GE(plant.bounds.lower.y, 0) << habit;
    }
}

TEST(Trunkless, ItsEssentialsMultiplyItsLeavesAndItsFlowersApart) {
    const auto copies = [](const char* setting, bool of_leaves) {
        const TreePtr tree = built(preset("oxeye_daisy", {setting}));
        double count = 0;
        for (const Part& part : tree->geometry.lods[0].parts)
            count += part.forms && part.forms->is_foliage_layer == of_leaves
                         ? static_cast<double>(part.copies())
                         : 0;
        return count;
    };
    EXPECT_NEAR(copies("trunkless.leaves=2", true) / copies("seed=1", true), 2, 0.15);
    EXPECT_EQ(copies("trunkless.leaves=2", false), copies("seed=1", false));
    EXPECT_EQ(copies("trunkless.flowers=0", false), 0);
    EXPECT_EQ(copies("trunkless.flowers=0", true), copies("seed=1", true));
}

TEST(Trunkless, BladesThatArchToTheGroundAreKept) {
    EXPECT_EQ(built(preset("agapanthus", {"trunkless.stems=13", "leaf.blades=16"}))->leaf_count(),
              13 * 16);
}

TEST(Trunkless, TheLeavesOfALowRosetteRestOnTheGround) {
    for (const char* id : {"agave", "aloe", "agapanthus"}) {
        GroupSpec group = spec_of(preset(id), 0);
        LayerSpec& leaf = group[1];
        leaf.place.angle = leaf.place.angle + (leaf.look.curl < 0 ? 30.F : 20.F);
        leaf.look.curl = std::abs(leaf.look.curl);
        const auto depth = [&] {
            const Mesh leaves = organ_mesh(leaf, grow_group(group, 0)[1].organs, Forms::kModelled);
            float deepest = 0;
            for (const Vertex& vertex : leaves.vertices) {
                const Vec3 place = vertex.position / leaf.organ.length;
                // Its thick foot is in the soil.
                if (glm::length(Vec2(place)) > 0.45F) deepest = std::max(deepest, -place.z);
            }
            return deepest;
        };
        EXPECT_LT(depth(), 0.02F) << id;
        leaf.rests = false;
        EXPECT_GT(depth(), 0.05F) << id;
    }
}

TEST(Trunkless, TheCentreLinesOfARosetteOrATuftReachItsTips) {
    for (const char* id : {"agave", "hosta", "grass_clump", "male_fern", "prickly_pear"}) {
        const TreePtr plant = built(preset(id));
        const CentreLines lines = plant_lines_of(*plant);
        const float height = plant->geometry.bounds.upper.y;
        EXPECT_NEAR(std::ranges::max(lines.points, {}, [](Vec3 point) { return point.y; }).y,
                    height, 0.2F * height)
            << id;
        EXPECT_EQ(lines.points.size() - lines.edges.size(), plant->skeleton->stems.size()) << id;
        EXPECT_TRUE(std::ranges::all_of(lines.edges, [](const auto& edge) {
            return edge[0] < edge[1];
        })) << id;
    }
}

TEST(Trunkless, OpensFromItsStoredFile) {
    const TreePtr tree = built(preset(source_path("tests/fixtures/format3_garden.json").string()));
    EXPECT_EQ(tree->skeleton->stems.size(), 39);
    EXPECT_NEAR(tree->skeleton->bounds.upper.y, 1.0207F, 1e-3);
    EXPECT_EQ(tree->leaf_count(), 2186);
}

TEST(Trunkless, TooManyStemsAreRefused) {
    EXPECT_THAT(error_of(build_tree(preset("rose", {"trunkless.stems=400", "trunkless.forks=8",
                                                    "trunkless.orders=4"}),
                                    {})),
                HasSubstr(" too "));
}

}  // namespace
}  // namespace tw::test
