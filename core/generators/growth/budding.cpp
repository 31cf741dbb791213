#include "core/generators/growth/budding.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/generators/growth/rules.h"

namespace tw::growth {
namespace {

constexpr float kBuddingLength = 4.5F * kFlush;  // From the tip of a branch.

// A shoot, and the branch that it would begin.
struct Bud {
    std::uint32_t node;
    int level;
    Axis axis;
    Trial shoot;
};
using Buds = std::vector<Bud>;

Axis kind_of_branch(const SpeciesTree& tree, std::uint32_t parent, Key key) {
    const int level = tree.plant.branches[parent].level + 1;
    const Key draws = derive(key, Draw::fate);
    if (level > 1 && unit_field(draws, 0) < 0.55F * tree.form.weeping)
        return {Role::hanging,
                tree.form.weeping * tree.crown.height * mix(0.1F, 0.55F, unit_field(draws, 1))};
    if (level > 1 && unit_field(draws, 2) < tree.form.spurs) return {Role::spur};
    const float lot = unit_field(draws, 1);
    const float share = level == 1 ? mix(mix(0.5F, 1.5F, lot), 1.F, tree.growth.apical_control)
                                   : mix(mix(0.45F, 1.15F, lot), mix(0.35F, 0.55F, lot),
                                         tree.growth.apical_control);
    const float reach =
        level == 1 ? 1 + tree.form.irregularity * 0.2F * (signed_field(draws, 3) - 0.3F)
                   : tree.axes[parent].reach *
                         (1 + tree.form.irregularity * 0.07F * (signed_field(draws, 3) - 0.5F));
    return {Role::branch, share, reach};
}

void wake_bud(const SpeciesTree& tree, std::uint32_t index, Key key, float azimuth, Buds& awake) {
    const Shoot& node = tree.plant.shoots[index];
    const int level = tree.plant.branches[node.branch].level + 1;
    const Habit& habit = tree.habit_at(level);
    const Key draws = derive(key, Draw::heading);
    // Two draws favour the ideal angle.
    const float angle = std::clamp(
        habit.ideal_deviation +
            habit.deviation_tolerance * (signed_field(draws, 0) + signed_field(draws, 1)) / 2,
        0.F, kPi);
    if (crowding_penalty(habit, angle) > 3 * unit_field(draws, 2)) return;
    const Vec3 way = tilted(node.direction, angle, azimuth);
    const Axis axis = kind_of_branch(tree, node.branch, key);
    const float length = tree.vigour(level, key) * (axis.role == Role::spur ? 0.35F : 0.8F);
    if (level == 1 ||
        tree.crown.holds(node.tip + way * (length / 2), 1.05F * tree.axes[node.branch].reach))
        awake.push_back({index, level, axis, tree.trial_from(index, key, way, length)});
}

void wake_whorl(SpeciesTree& tree, std::uint32_t index, Buds& awake) {
    const Shoot& node = tree.plant.shoots[index];
    if (std::exchange(tree.tallies[index].buds, 1) > 0) return;
    for (int place = 0; place < tree.form.whorl; ++place) {
        const Key key = derive(node.key, Draw::sprout, place);
        if (uniform(key, Draw::bud) <
                1.6F * tree.habit_at(1).branching * (node.year % tree.form.tier == 0 ? 1 : 0.7F) &&
            !tree.is_between_tiers(index, key))
            wake_bud(tree, index, key,
                     kGoldenAngle * static_cast<float>(node.year) +
                         kTau * (static_cast<float>(place) + 0.25F * signed_field(key, 1)) /
                             static_cast<float>(tree.form.whorl),
                     awake);
    }
}

void wake_old_wood(const SpeciesTree& tree, std::uint32_t index, Buds& awake) {
    if (tree.tallies[index].upkeep < 60) return;
    const Shoot& node = tree.plant.shoots[index];
    const Key key = derive(derive(node.key, Draw::bud), Draw::sprout, tree.plant.years);
    if (unit_field(key, 0) >= 0.1F * tree.form.sprouts) return;
    const Vec3 way = tilted(node.direction, 1.2F, kTau * unit_field(key, 1));
    // It must first clear the wood that it grows from.
    const float clear = trunk_radius(tree.growth, tree.now()) / tree.growth.habit.segment_length *
                        std::sqrt(tree.tallies[index].upkeep / tree.tallies[1].upkeep);
    awake.push_back({index,
                     2,
                     {Role::sprout, clear + kFlush * mix(0.6F, 2.2F, unit_field(key, 2))},
                     tree.trial_from(index, key, way, clear + 0.6F * kFlush)});
}

// It changes nothing but the node's own tally.
void wake_buds(SpeciesTree& tree, std::uint32_t index, Buds& awake) {
    constexpr int kBudsANode = 2;
    const Axis& axis = tree.axes[tree.plant.shoots[index].branch];
    if (axis.role > Role::branch) return;
    if (tree.from_tip(index) > kBuddingLength || !axis.is_growing) {
        wake_old_wood(tree, index, awake);
    } else if (axis.role == Role::trunk && tree.form.whorl > 1) {
        wake_whorl(tree, index, awake);
    } else if (tree.plant.shoots[index].next != kNoJoint && tree.tallies[index].buds < kBudsANode) {
        const Shoot& node = tree.plant.shoots[index];
        const int level = tree.plant.branches[node.branch].level + 1;
        for (int bud = tree.tallies[index].buds; bud < kBudsANode; ++bud) {
            const Key key = derive(node.key, Draw::sprout, bud + kBudsANode * tree.plant.years);
            if (uniform(key, Draw::bud) >= 1.3F * tree.habit_at(level).branching * node.light)
                return;
            // Flat sprays take the sides in turn, and other shoots a spiral.
            const float side = kPi * static_cast<float>(node.year + bud);
            wake_bud(
                tree, index, key,
                side + (level == 1 ? 1 : 1 - tree.form.flatness) * kPi * signed_field(node.key, 1),
                awake);
            ++tree.tallies[index].buds;
        }
    }
}

}  // namespace

void germinate(SpeciesTree& tree) {
    for (int stem = 0; stem < tree.form.stems; ++stem) {
        const Key key = derive(tree.seed_key, Draw::sprout, stem);
        const float lean = tree.form.stems == 1 ? 0 : mix(0.25F, 0.7F, unit_field(key, 0));
        const Vec3 way =
            tilted(kUp, lean,
                   kTau * unit_field(tree.seed_key, 0) + kGoldenAngle * static_cast<float>(stem));
        tree.add_branch(0, 0, {tree.form.stems == 1 ? Role::trunk : Role::leader, kHuge, 1},
                        tree.trial_from(0, key, way, kFlush));
    }
}

// Buds wake side by side, but must take their room in turn.
void open_buds(SpeciesTree& tree, std::size_t living) {
    constexpr std::size_t kNodesAChunk = 512;
    constexpr std::size_t kAhead = 4;
    std::vector<Buds> awake(chunk_count(living - 1, kNodesAChunk));
    for_each_chunk(living - 1, kNodesAChunk, [&](Chunk chunk) {
        awake[chunk.index].reserve(kNodesAChunk / 2);
        for (std::size_t place = chunk.begin; place < chunk.end; ++place)
            wake_buds(tree, tree.plant.living[place + 1], awake[chunk.index]);
    });
    for (const Buds& buds : awake) {
        for (std::size_t i = 0; i < buds.size() && tree.plant.living.size() <= kShootLimit.most;
             ++i) {
            tree.room.prefetch_cells(buds[std::min(i + kAhead, buds.size() - 1)].shoot.path);
            const Bud& bud = buds[i];
            if (bud.axis.role == Role::sprout ||
                tree.has_room(tree.plant.shoots[bud.node], bud.shoot))
                tree.add_branch(bud.node, bud.level, bud.axis, bud.shoot);
        }
    }
}

}  // namespace tw::growth
