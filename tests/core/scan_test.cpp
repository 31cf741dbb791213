// Wood from clouds of our own trees, and the trees that are made of it.
#include <rapidcheck.h>
#include <numeric>

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/base/params/json.h"
#include "core/base/quantile.h"
#include "core/document/explore/scanning.h"
#include "core/pipeline/scan_import.h"
#include "core/structure/measure.h"
#include "core/structure/scan/distances.h"
#include "core/structure/scan/recovery.h"
#include "core/structure/scan/stored_wood.h"
#include "core/structure/scan/up_axis.h"
#include "tests/support/clouds.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

const Skeleton& maple() {
    static const TreePtr kTree = built(preset("sugar_maple"));
    return *kTree->skeleton;
}

scan::TracedWood in_place(const scan::Recovery& found, std::size_t tree = 0) {
    scan::TracedWood wood = found.wood;
    for (scan::TracedJoint& joint : wood) joint.position += found.trees.at(tree).foot;
    return wood;
}

void expect_taper(const scan::TracedWood& wood) {
    for (std::uint32_t joint = 1; joint < wood.size(); ++joint) {
        ASSERT_LT(wood[joint].parent, joint);
        ASSERT_GT(wood[joint].radius, 0);
        ASSERT_LE(wood[joint].radius, wood[wood[joint].parent].radius);
    }
}

// On a bumpy slope, with strays in the air and under the ground.
void add_site(std::vector<Vec3>& cloud, std::uint32_t ground_points) {
    for (std::uint32_t index = 0; index < ground_points; ++index) {
        const Key draws = derive(7, 0, index);
        const Vec2 place = 14.F * Vec2(signed_field(draws, 0), signed_field(draws, 1));
        const float off =
            index % 200 == 0 ? 25 * unit_field(draws, 2) - 3 : 0.02F * signed_field(draws, 2);
        cloud.emplace_back(place.x, 0.15F * place.x + 0.2F * std::sin(place.y / 2) + off, place.y);
    }
}

// None of these was among the trees that the recovery was tuned on.
TEST(Scans, ABareTreeComesBackWithItsGirthVolumeAndLimbs) {
    for (const char* id : {"sugar_maple", "horse_chestnut", "alder"}) {
        SCOPED_TRACE(id);
        const TreePtr tree = built(preset(id));
        const std::vector<Vec3> cloud = cloud_of(*tree->skeleton, {.seed = 5});
        const scan::Recovery found = must(scan::recover_wood(cloud, 0));
        EXPECT_FALSE(found.is_crown_guessed);
        expect_taper(found.wood);
        const Fidelity fidelity = fidelity_of(in_place(found), *tree->skeleton);
        EXPECT_NEAR(fidelity.diameter, 1, 0.05);
        EXPECT_NEAR(fidelity.volume, 1, 0.15);
        EXPECT_GE(fidelity.joined, 0.9);
        const std::vector<float> distances = scan::distances_to(in_place(found), cloud);
        EXPECT_LT(
            std::reduce(distances.begin(), distances.end()) / static_cast<float>(cloud.size()),
            0.02);
    }
}

TEST(Scans, GroundStraysAndAHiddenStretchOfTrunkChangeLittle) {
    std::vector<Vec3> cloud = cloud_of(maple(), {.points = 60'000});
    std::erase_if(cloud, [](Vec3 point) { return point.y > 1.7F && point.y < 2.5F; });
    add_site(cloud, 60'000);
    const scan::Recovery found = must(scan::recover_wood(cloud, 0));
    ASSERT_EQ(found.trees.size(), 1);
    EXPECT_LT(glm::length(found.trees[0].foot), 0.12);
    EXPECT_NEAR(found.trees[0].height, maple().bounds.upper.y, 0.6);
    const Fidelity fidelity = fidelity_of(in_place(found), maple());
    EXPECT_NEAR(fidelity.diameter, 1, 0.05);
    EXPECT_NEAR(fidelity.volume, 1, 0.15);
}

TEST(Scans, GrassAWallZerosAndACarDoNotBecomeTheTree) {
    const std::vector<Vec3> tree = cloud_of(maple(), {.points = 30'000});
    const auto with_block = [&](Box block, std::uint32_t count) {
        std::vector<Vec3> cloud = tree;
        for (std::uint32_t index = 0; index < count; ++index) {
            const Key draws = derive(9, 0, index);
            cloud.push_back(block.lower + block.size() * Vec3(unit_field(draws, 0),
                                                              unit_field(draws, 1),
                                                              unit_field(draws, 2)));
        }
        return cloud;
    };
    std::vector<Vec3> hidden = tree;
    std::erase_if(hidden, [](Vec3 point) { return point.y > 0.5F && point.y < 3.2F; });
    const glm::dvec3 site(650'000, 6'800'000, 240);
    std::string zeros;
    for (int row = 0; row < 3000; ++row) zeros += "0 0 0\n";
    const Scratch folder;
    for (const auto& [name, text] :
         {std::pair{"grass", as_xyz(with_block({{-9, 0, -9}, {9, 0.5F, 9}}, 40'000), site)},
          {"wall", as_xyz(with_block({{-9, 0, 12}, {9, 6, 12.02F}}, 60'000), site)},
          {"strays", as_xyz(with_block({Vec3(-150), Vec3(150)}, 400), site)},
          {"zeros", zeros + as_xyz(tree, site)},
          {"car", as_xyz(hidden, site)}}) {
        SCOPED_TRACE(name);
        const ImportedScan found = must(import_scan(folder.write("site.xyz", text), 0));
        EXPECT_EQ(found.trees.size(), 1);
        EXPECT_THAT(found.warnings, testing::IsEmpty());
        const Figures own =
            measure(*built(with(with_scan(sapling(), found.scan), {"scan.twigs=0"}))->skeleton);
        EXPECT_EQ(own.levels[0].stems, 1);
        EXPECT_NEAR(own.height / measure(maple()).height, 1, 0.03);
        EXPECT_NEAR(own.crown_width / measure(maple()).crown_width, 1, 0.08);
    }
}

TEST(Scans, ACloudWithYUpIsStoodUprightAndNoOtherIsTurned) {
    for (const char* id : {"sugar_maple", "scots_pine", "hazel", "umbrella_acacia", "apple"}) {
        const TreePtr tree = built(preset(id));
        EXPECT_FALSE(scan::lies_on_its_side(cloud_of(*tree->skeleton, {.points = 20'000}))) << id;
    }
    std::vector<Vec3> cloud = cloud_of(maple(), {.points = 30'000});
    std::ranges::transform(cloud, cloud.begin(), from_z_up);
    const Scratch folder;
    const ImportedScan found = must(import_scan(folder.write("a.xyz", as_xyz(cloud, {})), 0));
    EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("Y was taken to be up")));
    const Document scanned = with(with_scan(sapling(), found.scan), {"scan.twigs=0"});
    EXPECT_NEAR(measure(*built(scanned)->skeleton).height / measure(maple()).height, 1, 0.03);
}

TEST(Scans, ALeafyOrSparseCrownIsFilledToItsOutline) {
    const TreePtr tree = built(preset("sugar_maple"));
    for (const std::size_t count : {1'500, 80'000}) {
        std::vector<Vec3> cloud =
            cloud_of(maple(), {.points = count / 25 + 100, .casts_rays = false});
        const std::vector<Part>& parts = tree->geometry.lods[0].parts;
        const Part& shoots = *std::ranges::max_element(parts, {}, &Part::copies);
        for (std::uint32_t index = 0; index < count; ++index) {
            const Key draws = derive(3, 0, index);
            cloud.push_back((*shoots.placements)[draws % shoots.copies()].position +
                            0.25F * Vec3(signed_field(draws, 1), signed_field(draws, 2),
                                         signed_field(draws, 3)));
        }
        const scan::Recovery found = must(scan::recover_wood(cloud, 0));
        ASSERT_EQ(found.trees.size(), 1) << count;
        EXPECT_TRUE(found.is_crown_guessed) << count;
        expect_taper(found.wood);
        EXPECT_LT(quantile(scan::distances_to(in_place(found), cloud), 0.95F),
                  found.trees[0].height / 25)
            << count;
    }
}

TEST(Scans, AnyPointsGiveSoundWoodOrAnError) {
    EXPECT_TRUE(rc::check([] {
        const Vec3 size(*rc::gen::element(0.F, 0.1F, 9.F), *rc::gen::element(0.F, 1.F, 20.F),
                        *rc::gen::element(0.F, 4.F));
        const auto key = *rc::gen::arbitrary<Key>();
        const auto steps = static_cast<float>(*rc::gen::element(2, 9, 9999));
        std::vector<Vec3> cloud(*rc::gen::element(0, 29, 31, 100, 900));
        for (std::uint32_t index = 0; Vec3 & point : cloud) {
            const Key draws = derive(key, 0, ++index);
            point = size *
                    glm::round(steps * Vec3(unit_field(draws, 0), unit_field(draws, 1),
                                            unit_field(draws, 2))) /
                    steps;
        }
        const Result<scan::Recovery> found = scan::recover_wood(cloud, 0);
        if (found)
            RC_ASSERT(
                faults_of(*built(with_scan(sapling(), {scan::as_stored(found->wood)}))->skeleton)
                    .empty());
    }));
}

TEST(Scans, TheThreadsChangeNothingAndCancellingStopsIt) {
    const Scratch folder;
    const std::string file =
        folder.write("maple.xyz", as_xyz(cloud_of(maple(), {.points = 20'000})));
    const Progress progress;
    const std::string wood = must(import_scan(file, 0, progress)).scan.wood;
    EXPECT_NEAR(progress.fraction(), 1, 0.02);
    const ThreadLimit one(1);
    EXPECT_EQ(must(import_scan(file, 0)).scan.wood, wood);
    progress.cancel();
    EXPECT_THAT(error_of(import_scan(file, 0, progress)), HasSubstr("cancelled"));
}

TEST(Scans, StoredWoodReadsBackAndDamageIsNamed) {
    const std::string text = "0:0 10000 0 900,100 9000 0 500;1:5000 2000 -30 200;";
    const scan::TracedWood wood = must(scan::read_stored(text));
    ASSERT_EQ(wood.size(), 4);
    EXPECT_EQ(wood[3].position, Vec3(0.5F, 1.2F, -0.003F));
    EXPECT_EQ(scan::as_stored(wood), text);
    for (const char* damaged : {"0:", "1:0 1 0 1;", "0:0 1 0 0;", "0:0 1 0 1", "oak"})
        EXPECT_THAT(error_of(build_tree(with_scan(sapling(), {damaged}), {})),
                    HasSubstr("scan.wood"));
}

TEST(Scans, AStoredTreeKeepsItsWoodAndTwigs) {
    for (const auto& [file, stems, height] :
         {std::tuple{"format3_scan.json", 57, 3.2418F}, {"format3_trunk.json", 872, 7.2959F}}) {
        const TreePtr tree = built(preset(source_path(Path("tests/fixtures") / file).string()));
        EXPECT_EQ(tree->skeleton->stems.size(), stems);
        EXPECT_NEAR(measure(*tree->skeleton).height, height, 1e-3);
    }
}

TEST(Scans, PastTheLimitOfJointsOnlyTwigsAreLost) {
    scan::TracedWood wood{{Vec3(0)}, {kUp, 0.1F, 1, 0}, {9.F * kUp, 0.05F, 1, 1, true}};
    while (wood.size() < 2 * kMostScanJoints)
        wood.push_back({kUp + Vec3(uniform(wood.size(), 0), 0, 0), 0.001F, 1, 1});
    const std::string text = scan::as_stored(wood);
    const scan::TracedWood kept = must(scan::read_stored(text));
    EXPECT_LE(kept.size(), kMostScanJoints);
    EXPECT_GT(kept.size(), 0.99 * kMostScanJoints);
    EXPECT_EQ(kept[2].position, 9.F * kUp);
    EXPECT_LT(text.size(), 0.7 * kMostPresetBytes);
}

TEST(Scans, EverySpeciesKeepsTheWoodAndAddsItsFoliage) {
    const ScannedWood scan{
        scan::as_stored(must(scan::recover_wood(cloud_of(maple(), {.points = 15'000}), 0)).wood)};
    const Figures bare =
        measure(*built(with(with_scan(sapling(), scan), {"scan.twigs=0"}))->skeleton);
    for (const char* id :
         {"black_oak", "veteran_oak", "norway_spruce", "paper_quaking_aspen", "lsystem_bush",
          "bonsai", "pollard_plane", "espalier", "stylised_tree"}) {
        SCOPED_TRACE(id);
        const TreePtr tree = built(with_scan(preset(id), scan));
        EXPECT_EQ(faults_of(*tree->skeleton), "");
        EXPECT_EQ(faults_of(tree->geometry.lods[0]), "");
        const Figures own = measure(*tree->skeleton);
        EXPECT_NEAR(own.height / bare.height, 1, 0.07);
        EXPECT_NEAR(own.trunk_diameter / bare.trunk_diameter, 1, 0.02);
        EXPECT_TRUE(std::ranges::any_of(tree->geometry.lods[0].parts, &Part::is_foliage));
    }
    const auto leaves_with = [&](const std::string& twigs) {
        return built(with(with_scan(preset("grown_oak"), scan), {"scan.twigs=" + twigs}))
            ->leaf_count();
    };
    EXPECT_GT(leaves_with("2"), 1.2 * leaves_with("1"));
    EXPECT_GT(leaves_with("1"), leaves_with("0"));
}

TEST(Scans, TheCommandLineStoresTheTreeAndOffersEachOfSeveral) {
    const Scratch folder;
    std::vector<Vec3> cloud = cloud_of(maple(), {.points = 30'000});
    for (const Vec3 point : cloud_of(maple(), {.points = 15'000}))
        cloud.push_back(0.6F * point + Vec3(9, 0, 0));
    const std::string file = folder.write("two.xyz", as_xyz(cloud, {500'000, 6'000'000, 200}));
    EXPECT_THAT(treewright({"info", "apple", "--scan", file}).err,
                AllOf(HasSubstr("holds 2 trees"), HasSubstr("at 500009.0, 6000000.0")));
    EXPECT_THAT(treewright({"info", "apple", "--scan", file, "--scan-tree", "3"}).err,
                HasSubstr("holds 2 trees"));
    EXPECT_THAT(treewright({"info", "agave", "--scan", file}).err, HasSubstr("trunk and branches"));
    ASSERT_EQ(treewright({"export", "apple", "--scan", file, "--scan-tree", "2", "-o",
                          folder / "small.json"})
                  .err,
              "");
    std::filesystem::remove(file);
    EXPECT_NEAR(
        measure(*built(preset(folder / "small.json"))->skeleton).height / maple().bounds.upper.y,
        0.6, 0.04);
}

TEST(Scans, ACloudInFeetGivesATreeOfItsRealHeight) {
    const Scratch folder;
    std::vector<Vec3> cloud = cloud_of(maple(), {.points = 20'000});
    for (Vec3& point : cloud) point /= 0.3048F;
    const std::string file = folder.write("feet.xyz", "# In feet\n" + as_xyz(cloud, {0, 0, 0}));
    ASSERT_EQ(treewright({"export", "apple", "--scan", file, "-o", folder / "a.json"}).err, "");
    EXPECT_NEAR(
        measure(*built(preset(folder / "a.json"))->skeleton).height / maple().bounds.upper.y, 1,
        0.06);
}

TEST(Scans, OurOwnCylindersOpenAsTheSameWood) {
    const Scratch folder;
    ASSERT_EQ(treewright({"export", "paper_black_tupelo", "-o", folder / "tupelo.csv"}).err, "");
    EXPECT_THAT(treewright({"export", "apple", "--scan", folder / "tupelo.csv", "-o",
                            folder / "tupelo.csv"})
                    .err,
                HasSubstr("the scan that is being read"));
    const Json own = must(parse_json(treewright({"info", "paper_black_tupelo", "--json"}).out));
    const Json again = must(parse_json(treewright({"info", "apple", "--json", "--scan",
                                                   folder / "tupelo.csv", "--set", "scan.twigs=0"})
                                           .out));
    for (const char* figure : {"height", "trunk_diameter", "wood_volume"})
        EXPECT_NEAR(again[figure].get<float>() / own[figure].get<float>(), 1, 0.04) << figure;
}

}  // namespace
}  // namespace tw::test
