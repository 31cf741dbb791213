// A tree that is grown as a species: its life, its architecture and its crown.
#include <map>
#include <set>
#include "core/base/embedded.h"
#include "core/document/explore/essentials.h"
#include "core/document/generators/registry.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"
#include "core/structure/growth/format_2/flushes.h"
#include "core/structure/growth/life.h"
#include "core/structure/measure.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Document species(const Settings& settings = {}) {
    return with(sapling({"generator=growth", "growth.architecture=on", "growth.age=30",
                         "growth.mature_height=12", "growth.auto_balance=off", "growth.sag=0"}),
                settings);
}

Skeleton grown(const Settings& settings = {}) {
    return *built(species(settings))->skeleton;
}

Vec3 course_of(const Skeleton& tree, const Stem& stem) {
    const std::span<const Node> nodes = tree.nodes_of(stem);
    return nodes.back().position - nodes[0].position;
}

// Over the stems that grow from branches.
template <class Measure>
float mean_over_twigs(const Skeleton& tree, Measure measure) {
    Vec2 sum(0);
    for (const Stem& stem : tree.stems) {
        if (stem.level > 1) sum += Vec2(measure(course_of(tree, stem)), 1);
    }
    return sum.x / sum.y;
}

float lowest_limb(const Skeleton& tree) {
    float lowest = kHuge;
    for (const Stem& stem : tree.stems) {
        if (stem.level == 1 && stem.is_live_branch())
            lowest = std::min(lowest, tree.nodes_of(stem)[0].position.y);
    }
    return lowest;
}

TEST(Species, AnOlderTreeContinuesTheYoungerOne) {
    const Growth growth = species().growth;
    const growth::Plant young = *must(growth::grower_by_flushes(growth, 1, {})(12));
    const growth::Plant old = *must(growth::grower_by_flushes(growth, 1, {})(30));
    ASSERT_GT(old.shoots.size(), young.shoots.size());
    for (std::size_t index = 0; index < young.shoots.size(); ++index)
        ASSERT_EQ(old.shoots[index].tip, young.shoots[index].tip) << index;
}

TEST(Species, ARememberedLifeGivesTheTreeThatAFreshOneWould) {
    Document bare_species = species();
    bare_species.layers = {generators_leaves()};
    for (Document document : {preset("grown_tree"), bare_species}) {
        Builder builder({.goal = BuildGoal::geometry});
        for (const char* setting :
             {"growth.age=24", "growth.age=9.3", "growth.age=26.5", "growth.age=0", "growth.age=15",
              "growth.sag=2", "growth.scale=2", "growth.generation_radius=0.03", "growth.shade=0.9",
              "seed=5"}) {
            document = with(document, {setting});
            EXPECT_EQ(hash_of(*must(builder.build(document))->skeleton),
                      hash_of(*built(document)->skeleton))
                << setting;
        }
        document.shapes.push_back({.role = ShapeRole::obstacle});
        EXPECT_EQ(hash_of(*must(builder.build(document))->skeleton),
                  hash_of(*built(document)->skeleton));
    }
}

TEST(Species, EveryGrownPresetIsSoundFromSeedlingToVeteran) {
    int count = 0;
    for (const Preset& entry : built_in_presets()) {
        const Growth& growth = entry.document.growth;
        if (!growth.architecture.is_on) continue;
        ++count;
        float last_radius = 0;
        for (const float age : {0.F, 4.F, 15.F, 200.F}) {
            Document document = entry.document;
            document.growth.age = age;
            document.layers = {generators_leaves()};
            document.wood = {};
            const TreePtr tree = built(document);
            EXPECT_EQ(faults_of(*tree->skeleton), "") << entry.id << " at " << age;
            EXPECT_GT(tree->skeleton->nodes[0].radius, last_radius) << entry.id << " at " << age;
            EXPECT_LT(measure(*tree->skeleton).height, 1.25F * growth.architecture.height);
            last_radius = tree->skeleton->nodes[0].radius;
        }
    }
    EXPECT_GE(count, 12);
}

// The 5th and 95th percentiles of Quercus in the USDA Urban Tree Database.
TEST(Species, TheOakKeepsWithinTheHeightsAndTrunksOfRealOnes) {
    struct Band {
        float age;
        Vec2 metres_high;
        Vec2 centimetres_thick;
    };
    for (const Band& band : {Band{10, {4, 10.5}, {8.2, 23.4}}, Band{30, {8.1, 22.6}, {26.4, 77}},
                             Band{80, {13.5, 31}, {63.7, 132.6}}}) {
        Document oak = preset("grown_oak");
        oak.growth.age = band.age;
        EXPECT_THAT(measure(*built(oak)->skeleton).height,
                    AllOf(testing::Gt(band.metres_high[0]), testing::Lt(band.metres_high[1])));
        EXPECT_THAT(
            200 * growth::trunk_radius(oak.growth, band.age),
            AllOf(testing::Gt(band.centimetres_thick[0]), testing::Lt(band.centimetres_thick[1])));
    }
}

TEST(Species, GrowsBroadInTheOpenAndTallInAWood) {
    const Skeleton open = grown();
    const Skeleton crowded = grown({"growth.crowding=1"});
    EXPECT_GT(measure(crowded).height, 1.15F * measure(open).height);
    EXPECT_LT(measure(crowded).crown_width, 0.75F * measure(open).crown_width);
    EXPECT_GT(lowest_limb(crowded), 1.3F * lowest_limb(open));
}

TEST(Species, LimbsDieFromBelowAndTheCrownSpreadsWithAge) {
    const Skeleton young = grown({"growth.age=6"});
    const Skeleton mature = grown({"growth.spreading=1"});
    const Skeleton veteran = grown({"growth.spreading=1", "growth.age=100"});
    EXPECT_GT(lowest_limb(mature), lowest_limb(young));
    const auto breadth = [](const Skeleton& tree) {
        return measure(tree).crown_width / measure(tree).height;
    };
    EXPECT_GT(breadth(veteran), 1.25F * breadth(mature));
}

TEST(Species, WhorlsLeaveTheTrunkTogether) {
    const auto most_at_one_height = [](const Skeleton& tree) {
        std::map<float, int> limbs;
        int most = 0;
        for (const Stem& stem : tree.stems) {
            if (stem.level == 1 && stem.is_live_branch())
                most = std::max(most, ++limbs[tree.nodes_of(stem)[0].position.y]);
        }
        return most;
    };
    EXPECT_LE(most_at_one_height(grown({"growth.fork_at=1"})), 2);
    EXPECT_GE(most_at_one_height(grown({"growth.fork_at=1", "growth.whorl=6"})), 4);
}

TEST(Species, SpraysLieFlatTwigsWeepAndSpursStayShort) {
    const Skeleton usual = grown();
    const auto steepness = [](Vec3 run) { return std::abs(normalize_or(run, kUp).y); };
    const auto rise = [](Vec3 run) { return run.y; };
    const auto length = [](Vec3 run) { return glm::length(run); };
    EXPECT_LT(mean_over_twigs(grown({"growth.flat_sprays=1"}), steepness),
              0.8F * mean_over_twigs(usual, steepness));
    EXPECT_GT(mean_over_twigs(usual, rise), 0);
    EXPECT_LT(mean_over_twigs(grown({"growth.weeping=1"}), rise), 0);
    EXPECT_LT(mean_over_twigs(grown({"growth.spurs=0.9"}), length),
              0.6F * mean_over_twigs(usual, length));
}

TEST(Species, SeveralStemsRiseFromTheGround) {
    const Skeleton clump = grown({"growth.stems=5", "growth.age=8"});
    EXPECT_EQ(std::ranges::count_if(clump.stems,
                                    [&](const Stem& stem) {
                                        return stem.is_live_branch() &&
                                               clump.nodes_of(stem)[0].position.y < 0.1F &&
                                               clump.nodes_of(stem).back().position.y > 0.3F;
                                    }),
              5);
}

TEST(Species, TheEssentialsWidenItsCrown) {
    const Essential& width = descriptor_of(Generator::growth).essentials[0];
    EXPECT_GT(measure(*built(at_percent(width, species(), 90))->skeleton).crown_width,
              1.3F * measure(grown()).crown_width);
}

TEST(Species, OpensFromItsStoredFile) {
    const Document stored = preset(source_path("tests/fixtures/format2_species.json").string());
    EXPECT_EQ(stored.scene.sky, Sky::low_sun);
    EXPECT_EQ(stored.group, PlantGroup::garden);
    const TreePtr tree = built(stored);
    EXPECT_EQ(tree->skeleton->stems.size(), 716);
    EXPECT_NEAR(measure(*tree->skeleton).height, 3.3172F, 1e-3);
}

TEST(Billows, GatherTheTwigsOfAnyGeneratorAndKeepTheSkeletonSound) {
    // The fewer cubes the tips fall in, the more they are gathered.
    const auto tips_a_cube = [](const Skeleton& tree) {
        std::set<std::array<int, 3>> cubes;
        for (const Stem& stem : tree.stems) {
            const glm::ivec3 cube =
                glm::floor(tree.nodes_of(stem).back().position / (0.06F * tree.scale));
            cubes.insert({cube.x, cube.y, cube.z});
        }
        return static_cast<float>(tree.stems.size()) / static_cast<float>(cubes.size());
    };
    for (const char* id : {"paper_black_oak", "grown_tree", "sympodial_tree"}) {
        const TreePtr gathered = built(preset(id, {"wood.billows=1"}));
        EXPECT_EQ(faults_of(*gathered->skeleton), "") << id;
        EXPECT_GT(tips_a_cube(*gathered->skeleton), tips_a_cube(*built(preset(id))->skeleton))
            << id;
    }
}

TEST(Gallery, EachOfItsEightyPlantsIsLifeSizeAndListedUnderItsHeight) {
    constexpr std::array kHeights{0.06F, 1.F, 4.F, 12.F, 31.5F};
    EXPECT_GE(built_in_presets().size(), 80);
    for (const Preset& entry : built_in_presets()) {
        const auto stature = static_cast<std::size_t>(entry.document.stature);
        ASSERT_GT(stature, 0) << entry.id;
        const TreePtr tree = built(entry.document);
        const float height = tree->geometry.bounds.upper.y;
        EXPECT_TRUE(height > 0.8F * kHeights.at(stature - 1) &&
                    0.9F * height < kHeights.at(stature))
            << entry.id << " is " << height;
    }
}

TEST(Gallery, EverySpeciesHasItsLatinNameAGroupAndAPicture) {
    for (const Preset& entry : built_in_presets()) {
        EXPECT_NE(entry.document.group, PlantGroup::other) << entry.id;
        EXPECT_TRUE(entry.document.group == PlantGroup::study || !entry.document.species.empty())
            << entry.id;
        EXPECT_TRUE(entry.document.species.empty() || entry.document.climate != Climate::any)
            << entry.id;
        EXPECT_FALSE(find_embedded(embedded_thumbnails(), entry.id).empty())
            << entry.id << " has no picture. Run docs/make_images.sh";
    }
}

}  // namespace
}  // namespace tw::test
