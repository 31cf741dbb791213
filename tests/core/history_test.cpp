// What a species that grows by vigour makes of cuts, wind, light and neighbours.
#include <set>
#include "core/base/jobs.h"
#include "core/document/explore/cutting.h"
#include "core/document/explore/essentials.h"
#include "core/document/explore/ready_shapes.h"
#include "core/files/trees/preset.h"
#include "core/structure/measure.h"
#include "core/structure/vigour/life.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Document young_species(const Settings& settings = {}) {
    return with(sapling({"generator=growth", "growth.architecture=on", "growth.age=24",
                         "growth.mature_height=14", "growth.auto_balance=off",
                         "growth.segment_length=0.6", "wood.keeps_apart=off"}),
                settings);
}

Skeleton skeleton_at(Document document, float age) {
    document.growth.age = age;
    const Skeleton tree = *built(document)->skeleton;
    EXPECT_EQ(faults_of(tree), "") << age;
    return tree;
}

Document with_shears(Document document, std::string_view name) {
    const std::vector<ReadyShape> shapes =
        ready_shapes(document, built(document)->skeleton->bounds);
    document.shapes.push_back(std::ranges::find(shapes, name, &ReadyShape::name)->shape);
    return document;
}

const Stem* stem_named(const Skeleton& tree, Key key) {
    const auto found = std::ranges::find(tree.stems, key, &Stem::key);
    return found == tree.stems.end() ? nullptr : &*found;
}

Key thickest_limb(const Skeleton& tree) {
    return std::ranges::max(tree.stems, {},
                            [&](const Stem& stem) {
                                return stem.level == 1 ? tree.nodes[stem.first_node].radius : 0;
                            })
        .key;
}

Vec3 middle_of_tips(const Skeleton& tree) {
    Vec3 sum(0);
    for (const Stem& stem : tree.stems) sum += tree.nodes_of(stem).back().position;
    return sum / static_cast<float>(tree.stems.size());
}

TEST(History, AnOlderSpeciesHasTheWoodOfTheYoungerWhereThatLeftIt) {
    const Document document = young_species({"growth.sag=0"});
    vigour::Life young({document, {}});
    vigour::Life old({document, {}});
    must(young.grow_to(12));
    must(old.grow_to(24));
    int kept = 0;
    for (const vigour::Internode& node : old.stand().wood) {
        if (node.born > young.stand().start) continue;
        const auto before =
            std::ranges::find(young.stand().wood, node.key, &vigour::Internode::key);
        ASSERT_NE(before, young.stand().wood.end());
        EXPECT_EQ(before->tip, node.tip);
        ++kept;
    }
    EXPECT_GT(kept, 30);
}

TEST(History, OpensFromItsStoredFile) {
    const TreePtr tree = built(preset(source_path("tests/fixtures/format3_history.json").string()));
    EXPECT_EQ(tree->skeleton->stems.size(), 1525);
    EXPECT_NEAR(measure(*tree->skeleton).height, 6.5365F, 1e-3);
}

TEST(History, IsTheSameOnAnyNumberOfThreads) {
    const Document oak = preset("grown_oak", {"growth.wind=0.3"});
    const std::size_t usual = hash_of(*built(oak)->skeleton);
    const ThreadLimit one(1);
    EXPECT_EQ(hash_of(*built(oak)->skeleton), usual);
}

TEST(History, LimbsSagAsTheyGrow) {
    const Document document = young_species({"growth.sag=4"});
    const Skeleton old = skeleton_at(document, 40);
    const Skeleton stiff = skeleton_at(young_species({"growth.sag=0"}), 40);
    const auto rise_of_limbs = [](const Skeleton& tree) {
        Vec2 sum(0);
        for (const Stem& stem : tree.stems) {
            if (stem.level == 1)
                sum +=
                    Vec2(tree.nodes_of(stem).back().position.y - tree.nodes_of(stem)[0].position.y,
                         stem.length);
        }
        return sum.x / sum.y;
    };
    EXPECT_LT(rise_of_limbs(old), rise_of_limbs(stiff) - 0.1F);
}

TEST(History, ACutLimbIsWholeBeforeTheCutAndRegrowsAfterIt) {
    const Document whole = young_species();
    const Skeleton before = skeleton_at(whole, 20);
    Document document = whole;
    const Key limb = thickest_limb(before);
    document.edits.push_back({.stem = limb, .keep = 0.4F, .when = {20}});
    EXPECT_EQ(measure(skeleton_at(document, 19)).levels[1].length,
              measure(skeleton_at(whole, 19)).levels[1].length);

    const Skeleton cut = skeleton_at(document, 20);
    EXPECT_NEAR(stem_named(cut, limb)->length, 0.4F * stem_named(before, limb)->length, 0.2F);
    const Skeleton later = skeleton_at(document, 23);
    const Stem* stub = stem_named(later, limb);
    ASSERT_NE(stub, nullptr);
    EXPECT_GE(std::ranges::count_if(later.stems,
                                    [&](const Stem& stem) {
                                        return stem.parent == stub - later.stems.data() &&
                                               stem.attachment > 0.99F * stub->length &&
                                               stem.length > 1;
                                    }),
              2);
}

TEST(History, ALimbThatIsCutAgainKeepsItsFirstCut) {
    Document once = young_species();
    const Key limb = thickest_limb(skeleton_at(once, 18));
    set_edit_after_cuts(once, {.stem = limb, .keep = 0.6F, .when = {18}});
    Document twice = once;
    set_edit_after_cuts(twice, {.stem = limb, .keep = 0.5F, .when = {23}});
    const auto length_at = [&](const Document& document, float age) {
        return stem_named(skeleton_at(document, age), limb)->length;
    };
    EXPECT_EQ(skeleton_at(twice, 22).nodes.size(), skeleton_at(once, 22).nodes.size());
    EXPECT_EQ(length_at(twice, 22), length_at(once, 22));
    EXPECT_NEAR(length_at(twice, 24), 0.5F * length_at(once, 24), 0.2F);

    // A cut at the same age is a change of mind.
    set_edit_after_cuts(twice, {.stem = limb, .keep = 0.3F, .when = {23}});
    EXPECT_EQ(twice.earlier_cuts.size(), 1);
    const Scratch folder;
    must(save_preset(twice, folder / "twice.json"));
    EXPECT_EQ(preset(folder / "twice.json").earlier_cuts, twice.earlier_cuts);
}

TEST(History, ARememberedLifeWithCutsGivesTheTreeThatAFreshOneWould) {
    Document document = with_shears(young_species(), "Pollard");
    document.shapes[0].when = {12, 2, 18};
    Builder builder({.goal = BuildGoal::geometry});
    for (const float age : {11.9F, 12.F, 12.F, 11.95F, 12.3F, 14.F, 13.99F, 24.F, 18.F}) {
        document.growth.age = age;
        EXPECT_EQ(hash_of(*must(builder.build(document))->skeleton),
                  hash_of(*built(document)->skeleton))
            << age;
    }
}

TEST(History, APollardKeepsToItsKnucklesUntilItIsLeftToGrowOut) {
    Document document = preset("pollard_plane");
    const Skeleton tree = skeleton_at(document, document.growth.age);
    EXPECT_LT(measure(tree).height, 8);
    int knuckles = 0;
    for (const Stem& stem : tree.stems) {
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const auto whips = std::ranges::count_if(tree.stems, [&](const Stem& whip) {
            return whip.parent == &stem - tree.stems.data() && whip.length > 0.8F;
        });
        if (whips < 6 || nodes.size() < 5) continue;
        ++knuckles;
        EXPECT_GT(nodes[nodes.size() - 3].radius, nodes[nodes.size() - 4].radius);
    }
    EXPECT_GE(knuckles, 3);
    document.shapes[0].when.until = 20;
    EXPECT_GT(measure(skeleton_at(document, 40)).height, 12);
}

TEST(History, ACoppiceHasManyPolesFromTheGround) {
    const Document document = with_shears(young_species({"growth.age=40"}), "Coppice");
    const Skeleton tree = skeleton_at(document, 40);
    EXPECT_GE(std::ranges::count_if(tree.stems,
                                    [&](const Stem& stem) {
                                        return tree.nodes_of(stem)[0].position.y < 0.5F &&
                                               tree.nodes_of(stem).back().position.y > 2;
                                    }),
              5);
}

TEST(History, AHedgeHasShootsOnEveryFaceDownToTheGround) {
    const Document document = with_shears(young_species(), "Clipped hedge");
    const SceneShape& box = document.shapes[0];
    const Skeleton tree = skeleton_at(document, document.growth.age);
    std::set<std::array<int, 3>> cells;
    for (const Stem& stem : tree.stems) {
        const Vec3 place = (tree.nodes_of(stem).back().position - box.position) / box.size;
        const glm::ivec3 cell = glm::clamp(glm::floor(place * 3.F + 1.5F), 0.F, 2.F);
        cells.insert({cell.x, cell.y, cell.z});
    }
    EXPECT_GE(cells.size(), 26);
    EXPECT_LT(tree.bounds.upper.y, box.size.y + 0.5F);
    EXPECT_LT(tree.bounds.upper.z, box.size.z / 2 + 0.5F);
}

TEST(History, ADatedStrokeLeavesAGapThatFills) {
    Document document = young_species({"growth.age=30"});
    const Vec3 place(2.5F, 7, 0);
    const auto tips_near = [&](const Skeleton& tree) {
        return std::ranges::count_if(tree.stems, [&](const Stem& stem) {
            return glm::distance(Vec2(tree.nodes_of(stem).back().position), Vec2(place)) < 0.9F;
        });
    };
    const auto whole = tips_near(skeleton_at(document, 30));
    document.strokes.push_back({.path = {place}, .radius = 1.5F, .when = {30}});
    const auto cut = tips_near(skeleton_at(document, 30));
    EXPECT_LT(3 * cut, whole);
    EXPECT_GT(tips_near(skeleton_at(document, 35)), whole / 2);
}

TEST(History, ShearsCutATreeThatHasNoHistoryOnce) {
    Document document = sapling();
    document.shapes.push_back(
        {.role = ShapeRole::shears, .position = {0, 1.4F, 0}, .size = {1, 3, 1}, .when = {5}});
    const TreePtr tree = built(document);
    EXPECT_EQ(faults_of(*tree->skeleton), "");
    EXPECT_THAT(tree->advice, testing::IsEmpty());
    EXPECT_NEAR(tree->skeleton->bounds.upper.y, 2.9F, 0.05F);
    EXPECT_NEAR(tree->skeleton->bounds.upper.x, 0.5F, 0.1F);
}

TEST(History, WindAndLightFromOneSideMoveTheCrown) {
    const Vec3 even = middle_of_tips(skeleton_at(young_species(), 24));
    EXPECT_GT(middle_of_tips(skeleton_at(young_species({"growth.wind=0.8"}), 24)).x, even.x + 1.5F);
    EXPECT_LT(
        middle_of_tips(
            skeleton_at(young_species({"growth.side_light=0.8", "growth.light_from=180"}), 24))
            .z,
        even.z - 1);
}

TEST(History, TheTreesOfAGroveShareOneCanopyAndEachStandsAlone) {
    Document document = young_species();
    document.grove = {{{3, 0, 0}}, {{0, 0, 4}, 10}};
    const Skeleton grove = skeleton_at(document, 24);
    EXPECT_EQ(std::ranges::count(grove.stems, kNoStem, &Stem::parent), 3);
    std::size_t stems = 0;
    for (int trunk = 1; trunk <= 3; ++trunk) {
        document.growth.only_trunk = trunk;
        const Skeleton one = skeleton_at(document, 24);
        stems += one.stems.size();
        EXPECT_EQ(one.nodes[0].position, Vec3(0));
        if (trunk == 2) {
            EXPECT_GT(middle_of_tips(one).x, 0.3F);
        }
    }
    EXPECT_EQ(stems, grove.stems.size());
    document.growth.age = 5;
    EXPECT_THAT(error_of(build_tree(document, {.goal = BuildGoal::geometry})),
                HasSubstr("not yet been planted"));
}

TEST(History, ATreeThatIsPlantedAsACutIsMadeComesUpOnce) {
    Document document = young_species({"growth.age=9"});
    document.strokes = {{.brush = Brush::prune, .path = {{9, 9, 9}, {9, 9, 8}}, .when = {1, 0}}};
    document.grove = {{{4, 0, 0}, 1}};
    const TreePtr tree = built(document);
    EXPECT_EQ(std::ranges::count(tree->skeleton->stems, kNoStem, &Stem::parent), 2);
}

TEST(History, AGroveIsTheSameAtAnyHeight) {
    Document document = young_species();
    document.grove = {{{3.1F, 0, 1.3F}}};
    EXPECT_EQ(skeleton_at(resized(document, 1.37F), 24).stems.size(),
              skeleton_at(document, 24).stems.size());
}

TEST(History, AnEditStaysOnItsLimbAndWaitsForIt) {
    Document document = young_species();
    const Skeleton plain = skeleton_at(document, 24);
    const Key limb = std::ranges::max(plain.stems, {}, [&](const Stem& stem) {
                         return stem.level > 0 && plain.nodes_of(stem)[0].position.y > 6
                                    ? plain.nodes[stem.first_node].radius
                                    : 0;
                     }).key;
    document.edits.push_back({.stem = limb, .is_dead = true});
    document.edits[0].place = built(document)->found_edits.at(0).place;
    for (const float age : {5.F, 22.F, 26.F, 30.F}) {
        document.growth.age = age;
        const TreePtr tree = built(document);
        const Stem* stem = stem_named(*tree->skeleton, limb);
        EXPECT_THAT(tree->lost_edits, testing::IsEmpty());
        ASSERT_EQ(stem != nullptr, age > 5) << age;
        if (stem == nullptr) continue;
        EXPECT_TRUE(stem->is_dead);
        EXPECT_LT(glm::distance(tree->skeleton->nodes_of(*stem)[0].position,
                                plain.nodes_of(*stem_named(plain, limb))[0].position),
                  0.3F);
    }
}

}  // namespace
}  // namespace tw::test
