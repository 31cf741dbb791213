// Each growth attribute has the effect that TreeLib's manual gives it.
#include <map>
#include <numeric>

#include "core/document/table/table.h"
#include "core/structure/growth/treelib/years.h"
#include "core/structure/measure.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using growth::Branch;
using growth::Plant;
using growth::Shoot;

Plant plant(const Settings& settings = {}, int years = 22) {
    return *must(growth::grower_by_years(preset("grown_tree", settings).growth, 1,
                                         {})(static_cast<float>(years)));
}

TreePtr tree(const Settings& settings = {}) {
    return built(with(preset("grown_tree", {"TL_AGE=22"}), settings));
}

float angle_between(const Shoot& a, const Shoot& b) {
    return std::acos(std::min(glm::dot(a.direction, b.direction), 1.F));
}

float mean(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.F) / static_cast<float>(values.size());
}

// `measure(parent, shoot)` for the first shoots of branches, or for all the others.
template <class Measure>
std::vector<float> over_shoots(const Plant& grown, bool first, Measure measure) {
    std::vector<float> values;
    for (std::uint32_t index = 1; index < grown.shoots.size(); ++index) {
        const Shoot& shoot = grown.shoots[index];
        if ((grown.shoots[shoot.parent].next != index) == first)
            values.push_back(measure(grown.shoots[shoot.parent], shoot));
    }
    return values;
}

std::vector<float> sibling_angles(const Plant& grown) {
    std::vector<float> angles;
    for (const Shoot& node : grown.shoots) {
        const std::array children{node.next, node.sprouts[0], node.sprouts[1], node.sprouts[2]};
        for (std::size_t i = 0; i < 16; ++i) {
            if (i / 4 < i % 4 && children[i / 4] != kNoJoint && children[i % 4] != kNoJoint)
                angles.push_back(
                    angle_between(grown.shoots[children[i / 4]], grown.shoots[children[i % 4]]));
        }
    }
    return angles;
}

float foot_radius(const TreePtr& grown) {
    return grown->skeleton->nodes[0].radius;
}

TEST(Growth, ThePresetHasTheManualsDefaultsAndIsLifeSize) {
    const Document document = preset("grown_tree");
    const std::map<std::string, float> manual{{"TL_AGE", 30},
                                              {"TL_SEGMENT_LENGTH", 1},
                                              {"TL_GENERATION_RADIUS", 0.01F},
                                              {"TL_VARIANCE", 0.3F},
                                              {"TL_LOWER_MIN_DEVIATION", kPi / 16},
                                              {"TL_UPPER_MIN_DEVIATION", kPi / 8},
                                              {"TL_IDEAL_CHILD_DEVIATION", kPi / 4},
                                              {"TL_CHILD_DEVIATION_TOLERANCE", kPi / 4},
                                              {"TL_VERTICAL_ORIENTATION", 0.2F},
                                              {"TL_FLEETING_ORIENTATION", 0.4F},
                                              {"TL_MIN_BRANCH_AGE", 5},
                                              {"TL_MAX_BRANCH_AGE", 20},
                                              {"TL_LEAF_IDEAL_BRANCH_AGE", 6},
                                              {"TL_LEAF_BRANCH_AGE_TOLERANCE", 8},
                                              {"TL_LEAF_SIZE", 1.2F},
                                              {"TL_BOTTOM_CAP_STEEPNESS", 1},
                                              {"TL_SCALE", 1}};
    for (const auto& [name, value] : manual)
        EXPECT_EQ(std::get<float>(param_at(name).get(document)), value) << name;
    EXPECT_TRUE(document.growth.auto_balance && leaf_in(document).rotate);
    EXPECT_NEAR(measure(*built(document)->skeleton).height, 14, 4);
}

TEST(Growth, AgeAddsWoodAndLeavesButNoLeafSize) {
    const TreePtr young = tree({"TL_AGE=12"});
    const TreePtr old = tree();
    EXPECT_GT(old->skeleton->bounds.upper.y, young->skeleton->bounds.upper.y + 2);
    EXPECT_GT(foot_radius(old), 1.5F * foot_radius(young));
    EXPECT_GT(old->skeleton->stems.size(), 2 * young->skeleton->stems.size());
    EXPECT_GT(old->leaf_count(), young->leaf_count());
    EXPECT_EQ(old->skeleton->leaves[0].size, young->skeleton->leaves[0].size);
}

TEST(Growth, EachYearContinuesTheLastAndPartsOfAYearLieBetween) {
    const Plant before = plant({}, 17);
    const Plant after = plant({}, 18);
    for (std::size_t i = 0; i < before.shoots.size(); ++i)
        ASSERT_EQ(after.shoots.at(i).tip, before.shoots[i].tip);
    const auto trunk = [](const char* age) {
        return tree({age, "TL_AUTO_BALANCE=0"})->skeleton->stems[0].length;
    };
    EXPECT_NEAR(trunk("TL_AGE=9.5"), (trunk("TL_AGE=9") + trunk("TL_AGE=10")) / 2, 1e-4);
    EXPECT_EQ(faults_of(tree({"TL_AGE=0"})->geometry.lods[0]), "");
}

TEST(Growth, SegmentLengthRadiusAndScaleEachChangeTheirOwnMeasure) {
    const TreePtr usual = tree();
    const TreePtr longer = tree({"TL_SEGMENT_LENGTH=2"});
    const TreePtr thicker = tree({"TL_GENERATION_RADIUS=0.02"});
    const TreePtr scaled = tree({"TL_SCALE=2"});
    const float height = usual->skeleton->bounds.upper.y;
    EXPECT_NEAR(longer->skeleton->bounds.upper.y, 2 * height, 1e-3);
    EXPECT_FLOAT_EQ(foot_radius(longer), foot_radius(usual));
    EXPECT_FLOAT_EQ(thicker->skeleton->bounds.upper.y, height);
    EXPECT_FLOAT_EQ(foot_radius(thicker), 2 * foot_radius(usual));
    EXPECT_NEAR(scaled->skeleton->bounds.upper.y, 2 * height, 1e-3);
    EXPECT_FLOAT_EQ(foot_radius(scaled), 2 * foot_radius(usual));
    EXPECT_FLOAT_EQ(scaled->skeleton->leaves[0].size, 2.4F);
    EXPECT_NEAR(foot_radius(tree({"growth.pipe_model=0", "growth.flare=0"})), 0.22F, 1e-5);
}

TEST(Growth, VarianceBendsBranches) {
    const auto bend = [](const char* variance) {
        return mean(
            over_shoots(plant({variance, "TL_VERTICAL_ORIENTATION=0", "TL_FLEETING_ORIENTATION=0"}),
                        false, angle_between));
    };
    EXPECT_LT(bend("TL_VARIANCE=0"), 0.002F);
    EXPECT_GT(bend("TL_VARIANCE=0.6"), 1.7F * bend("TL_VARIANCE=0.3"));
}

TEST(Growth, SiblingsNeverComeWithinTheLowerAngleAndSeldomWithinTheUpper) {
    EXPECT_GE(std::ranges::min(sibling_angles(plant())), kPi / 16 - 1e-4F);
    EXPECT_GE(std::ranges::min(sibling_angles(plant({"TL_LOWER_MIN_DEVIATION=0.7"}))),
              0.7F - 1e-4F);
    const auto share_within = [](const char* upper) {
        const std::vector<float> angles = sibling_angles(plant({upper}));
        return static_cast<float>(
                   std::ranges::count_if(angles, [](float angle) { return angle < 0.7F; })) /
               static_cast<float>(angles.size());
    };
    EXPECT_LT(share_within("TL_UPPER_MIN_DEVIATION=1.1"),
              0.6F * share_within("TL_UPPER_MIN_DEVIATION=0"));
}

TEST(Growth, BranchesLeaveNearTheIdealAngleAndWithinItsTolerance) {
    const std::vector<float> angles =
        over_shoots(plant({"TL_IDEAL_CHILD_DEVIATION=1.2", "TL_CHILD_DEVIATION_TOLERANCE=0.3"}),
                    true, angle_between);
    EXPECT_NEAR(std::ranges::min(angles), 0.9, 0.03);
    EXPECT_NEAR(std::ranges::max(angles), 1.5, 0.03);
    EXPECT_GT(
        std::ranges::count_if(angles, [](float angle) { return std::abs(angle - 1.2F) < 0.15F; }),
        0.6 * angles.size());
}

TEST(Growth, OrientationsLeanBranchesUpAndAway) {
    const auto rise = [](const char* setting) {
        return mean(over_shoots(plant({setting}), false, [](const Shoot&, const Shoot& shoot) {
            return shoot.direction.y;
        }));
    };
    EXPECT_GT(rise("TL_VERTICAL_ORIENTATION=1"), rise("TL_VERTICAL_ORIENTATION=0") + 0.3F);
    const auto flight = [](const char* setting) {
        const Plant grown = plant({setting});
        return mean(over_shoots(grown, false, [&](const Shoot&, const Shoot& shoot) {
            return glm::dot(shoot.direction,
                            glm::normalize(shoot.tip - grown.branches[shoot.branch].root));
        }));
    };
    EXPECT_GT(flight("TL_FLEETING_ORIENTATION=1.5"), flight("TL_FLEETING_ORIENTATION=0") + 0.1F);
}

TEST(Growth, ABranchStopsAtItsAgeAndIsShedAtThriceItButTheTrunkGoesOn) {
    const Plant grown = plant({"TL_MIN_BRANCH_AGE=3", "TL_MAX_BRANCH_AGE=5"}, 30);
    int oldest_living = 0;
    for (const Branch& branch : std::span(grown.branches).subspan(1)) {
        ASSERT_NEAR(branch.lifetime, 4, 1);
        ASSERT_LE(grown.shoots[branch.last].year - branch.year, branch.lifetime);
        if (!branch.is_shed) oldest_living = std::max(oldest_living, 30 - branch.year);
        if (branch.is_shed && !grown.branches[branch.parent].is_shed) {
            ASSERT_GT(30 - branch.year, 3);
        }
    }
    EXPECT_NEAR(oldest_living, 13, 2);
    EXPECT_EQ(grown.shoots[grown.branches[0].last].year, 30);
}

TEST(Growth, EveryEndBearsLeavesAndOtherWoodOnlyNearTheIdealAge) {
    const auto along_stems = [](const Settings& settings) {
        const TreePtr grown = tree(settings);
        std::set<std::uint32_t> leafy_ends;
        for (const Placement& leaf : grown->skeleton->leaves) {
            if (anchor_fraction(leaf.anchor) == 1) leafy_ends.insert(anchor_stem(leaf.anchor));
        }
        EXPECT_EQ(leafy_ends.size(), grown->skeleton->stems.size());
        return grown->leaf_count();
    };
    // No wood is within eight years of 31.
    const std::size_t ends = along_stems({"TL_LEAF_IDEAL_BRANCH_AGE=31"});
    EXPECT_EQ(along_stems({"TL_LEAF_IDEAL_BRANCH_AGE=6.5", "TL_LEAF_BRANCH_AGE_TOLERANCE=0.4"}),
              ends);
    EXPECT_GT(along_stems({"TL_LEAF_BRANCH_AGE_TOLERANCE=3"}), ends);
    EXPECT_GT(along_stems({}), along_stems({"TL_LEAF_BRANCH_AGE_TOLERANCE=3"}));
}

TEST(Growth, BatchSizeAndRotationMoveNoBranch) {
    const TreePtr usual = tree();
    const TreePtr changed = tree({"TL_LEAF_SIZE=0.5", "TL_ROTATE_LEAVES=0"});
    EXPECT_EQ(hash_of_stems(*changed->skeleton), hash_of_stems(*usual->skeleton));
    EXPECT_EQ(changed->skeleton->leaves[0].size, 0.5F);
    EXPECT_NE(changed->skeleton->leaves[0].orientation, usual->skeleton->leaves[0].orientation);
}

TEST(Growth, BalancingBringsTheWeightOverTheFoot) {
    const auto lean = [](const char* setting) {
        const TreePtr grown = tree({setting, "TL_VARIANCE=0.9"});
        Vec3 sum(0);
        for (const Node& node : grown->skeleton->nodes) sum += node.position;
        return std::hypot(sum.x, sum.z) / sum.y;
    };
    EXPECT_LT(lean("TL_AUTO_BALANCE=1"), lean("TL_AUTO_BALANCE=0") / 4);
}

TEST(Growth, APointedCapGoesBelowTheGround) {
    const TreePtr grown = tree({"TL_BOTTOM_CAP=TL_POINTY_CAP", "TL_BOTTOM_CAP_STEEPNESS=3"});
    EXPECT_NEAR(grown->geometry.lods[0].parts[0].mesh->bounds().lower.y, -3 * foot_radius(grown),
                0.05);
}

TEST(Growth, ShadeThinsTheCrownALeaderNarrowsItAndSagLowersIt) {
    EXPECT_LT(plant({"growth.shade=2"}).living.size(), plant().living.size() / 2);
    const auto slenderness = [](const char* setting) {
        const Figures figures = measure(*tree({setting})->skeleton);
        return figures.height / figures.crown_width;
    };
    EXPECT_GT(slenderness("growth.apical_control=1"), 2 * slenderness("growth.apical_control=0"));
    const auto leaf_height = [](const char* setting) {
        const TreePtr grown = tree({setting});
        float sum = 0;
        for (const Placement& leaf : grown->skeleton->leaves) sum += leaf.position.y;
        return sum / static_cast<float>(grown->leaf_count());
    };
    EXPECT_LT(leaf_height("growth.sag=2"), leaf_height("growth.sag=0") - 0.5F);
}

TEST(Growth, ClearanceKeepsBranchesFromCrossing) {
    const auto near_misses = [](const char* setting) {
        const Plant grown = plant({setting});
        float count = 0;
        for (const std::uint32_t a : grown.living) {
            for (const std::uint32_t b : grown.living) {
                const Shoot& one = grown.shoots[a];
                const Shoot& other = grown.shoots[b];
                if (a < b && one.parent != other.parent &&
                    glm::distance(one.tip, other.tip) < 0.05F)
                    ++count;
            }
        }
        return count / static_cast<float>(grown.living.size());
    };
    EXPECT_LT(near_misses("growth.clearance=0.2"), near_misses("growth.clearance=0") / 2);
    EXPECT_LT(near_misses("growth.clearance=0.2"), 0.005F);
}

TEST(Growth, AnOverrideReachesItsLevelAloneAndCanBeUndone) {
    const Plant grown = plant({"growth.levels.2.ideal_child_deviation=1.5",
                               "growth.levels.2.child_deviation_tolerance=0"});
    std::array<std::vector<float>, 2> angles;
    for (const Shoot& shoot : std::span(grown.shoots).subspan(1)) {
        const Shoot& parent = grown.shoots[shoot.parent];
        if (shoot.branch != parent.branch)
            angles[grown.branches[shoot.branch].level == 2 ? 1 : 0].push_back(
                angle_between(shoot, parent));
    }
    EXPECT_NEAR(mean(angles[1]), 1.5, 1e-3);
    EXPECT_NEAR(mean(angles[0]), kPi / 4, 0.15);
    EXPECT_EQ(hash_of(*tree({"growth.levels.1.sag=3", "growth.levels.1.sag=inherit"})->skeleton),
              hash_of(*tree()->skeleton));
}

TEST(Growth, WeepingBranchesLeaveTheTrunkStanding) {
    EXPECT_GT(tree({"TL_VERTICAL_ORIENTATION=-2"})->skeleton->bounds.upper.y, 8);
}

TEST(Growth, ARunawayTreeIsRefused) {
    EXPECT_THAT(
        error_of(build_tree(preset("grown_tree", {"TL_AGE=200", "growth.shade=0",
                                                  "growth.clearance=0", "growth.branching=2"}))),
        HasSubstr("200,000 living shoots"));
}

}  // namespace
}  // namespace tw::test
