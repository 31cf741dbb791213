// Branches that share their wood, and limbs that are as thick as their load.
#include <map>
#include "core/structure/steps/pipe_model.h"
#include "core/structure/steps/ramification.h"
#include "tests/support/invariants.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

float length_of_wood(const Skeleton& tree) {
    float length = 0;
    for (const Stem& stem : tree.stems) length += stem.length;
    return length;
}

TEST(Forking, KeepsEveryTipAndReachesThemWithLessWoodInMoreOrders) {
    for (const char* id : {"paper_black_oak", "paper_quaking_aspen", "monopodial_tree"}) {
        const Skeleton before = *built(preset(id))->skeleton;
        Skeleton after;
        ramify(before, 1, after);
        ASSERT_EQ(faults_of(after), "") << id;
        std::map<Key, Vec3> tips;
        for (const Stem& stem : before.stems)
            tips[stem.key] = before.nodes_of(stem).back().position;
        ASSERT_EQ(after.stems.size(), tips.size());
        for (const Stem& stem : after.stems) {
            const std::span<const Node> nodes = after.nodes_of(stem);
            ASSERT_LT(glm::distance(nodes.back().position, tips.at(stem.key)), 1e-4F) << id;
        }
        if (!std::string_view(id).starts_with("paper")) continue;
        EXPECT_LT(length_of_wood(after), 0.95F * length_of_wood(before)) << id;
        EXPECT_GT(std::ranges::max(after.stems, {}, &Stem::level).level, 3) << id;
    }
}

TEST(Forking, AStemElsewhereMovesNoFork) {
    const Skeleton alone = *built(preset("paper_black_oak"))->skeleton;
    Skeleton with_post;
    with_post.add_stem({.key = 1, .parent = kNoStem, .span = 1},
                       std::array{Node{{50, 0, 0}, 0.1F, 0}, Node{{50, 1, 0}, 0.1F, 1}});
    for (Stem stem : alone.stems) {
        if (stem.parent != kNoStem) ++stem.parent;
        with_post.add_stem(stem, alone.nodes_of(stem));
    }
    const auto forks_of = [](const Skeleton& tree) {
        Skeleton forked;
        ramify(tree, 1, forked);
        std::map<Key, std::pair<Key, float>> forks;
        for (const Stem& stem : forked.stems) {
            if (stem.parent != kNoStem)
                forks[stem.key] = {forked.stems[stem.parent].key, stem.attachment};
        }
        return forks;
    };
    EXPECT_TRUE(forks_of(with_post) == forks_of(alone));
}

TEST(PipeModel, TwoEqualLimbsAboutShareTheirTrunksSection) {
    Skeleton fork;
    fork.add_stem({.key = 1, .parent = kNoStem, .span = 1},
                  std::array{Node{{0, 0, 0}, 0.3F, 0}, Node{{0, 1, 0}, 0.3F, 1}});
    for (const float side : {-1.F, 1.F})
        fork.add_stem(
            {.key = side < 0 ? 2U : 3U, .parent = 0, .attachment = 1, .span = 50, .level = 1},
            std::array{Node{{0, 1, 0}, 0.3F, 0}, Node{{30 * side, 41, 0}, 0.001F, 50}});
    Skeleton piped;
    follow_pipe_model(fork, 1, piped);
    EXPECT_EQ(piped.nodes[0].radius, 0.3F);
    EXPECT_EQ(piped.nodes[2].radius, piped.nodes[4].radius);
    // (50 / 101) ^ 0.44 of the radius, a little less for its youth.
    EXPECT_NEAR(piped.nodes[2].radius, 0.2198F, 1e-3);
}

}  // namespace
}  // namespace tw::test
