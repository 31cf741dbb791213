#include "core/structure/growth/format_2/budding.h"

#include "core/base/limits.h"
#include "core/structure/growth/format_2/trials.h"

namespace tw::growth {
namespace {

constexpr float kBuddingLength = 4.5F * kFlush;  // From the tip of a branch.
constexpr int kBudsANode = 2;
constexpr float kUpkeepOfOldWood = 60;

bool is_young(const Axis& axis, const LiveShoot& shoot) {
    return all_of(axis.is_growing, axis.length - shoot.arc <= kBuddingLength);
}

bool makes_whorls(const SpeciesTree& tree, const Axis& axis) {
    return all_of(axis.role == Role::trunk, tree.form.whorl > 1);
}

// Of the first `living` nodes, those that have a dormant bud.
Buffer<std::uint32_t> budding_nodes(const SpeciesTree& tree, std::size_t living) {
    Buffer<std::uint32_t> nodes(living);
    std::size_t count = 0;
    for (std::uint32_t node = 1; node < living; ++node) {
        const LiveShoot& shoot = tree.living[node];
        const Axis& axis = tree.axes[shoot.branch];
        const bool young = is_young(axis, shoot);
        const bool has_buds =
            any_of(makes_whorls(tree, axis), all_of(axis.last != node, shoot.buds < kBudsANode));
        nodes[count] = node;
        const bool may_sprout = all_of(shoot.upkeep >= kUpkeepOfOldWood, tree.form.sprouts > 0);
        count += static_cast<std::size_t>(
            all_of(axis.role <= Role::branch,
                   any_of(all_of(young, has_buds), all_of(!young, may_sprout))));
    }
    nodes.resize(count);
    return nodes;
}

Axis kind_of_branch(const SpeciesTree& tree, const Axis& parent, Key key) {
    const auto level = static_cast<std::uint8_t>(std::min(parent.level + 1, 255));
    const Key draws = derive(key, Draw::fate);
    if (level > 1 && unit_field(draws, 0) < 0.55F * tree.form.weeping)
        return {
            .share = tree.form.weeping * tree.crown.height * mix(0.1F, 0.55F, unit_field(draws, 1)),
            .role = Role::hanging,
            .level = level};
    if (level > 1 && unit_field(draws, 2) < tree.form.spurs)
        return {.role = Role::spur, .level = level};
    const float lot = unit_field(draws, 1);
    const float share = level == 1 ? mix(mix(0.5F, 1.5F, lot), 1.F, tree.growth.apical_control)
                                   : mix(mix(0.45F, 1.15F, lot), mix(0.35F, 0.55F, lot),
                                         tree.growth.apical_control);
    const float reach =
        level == 1
            ? 1 + tree.form.irregularity * 0.2F * (signed_field(draws, 3) - 0.3F)
            : parent.reach * (1 + tree.form.irregularity * 0.07F * (signed_field(draws, 3) - 0.5F));
    return {.share = share, .reach = reach, .role = Role::branch, .level = level};
}

// Which way a bud points.
struct Aim {
    Vec3 start;
    Vec3 along;  // Its node's shoot.
    float angle;
    float azimuth;
    float length;
};

void aim_in_lanes(const Lanes<Aim>& aims, Lanes<Reach>& shoots) {
    for_each_lane([&](std::size_t lane) {
        const Aim aim = aims[lane];
        shoots.set(lane, {aim.start, tilted(aim.along, aim.angle, aim.azimuth), aim.length});
    });
}

// Buds that open are queued until there are enough to fill the lanes.
class Waker {
public:
    explicit Waker(SpeciesTree& tree) : tree_(tree) {}

    void wake(std::uint32_t node) {
        const Axis& axis = tree_.axes[tree_.living[node].branch];
        if (!is_young(axis, tree_.living[node])) {
            wake_old_wood(node);
        } else if (makes_whorls(tree_, axis)) {
            wake_whorl(node);
        } else {
            wake_side_buds(node, axis.level + 1);
        }
    }

    void open_all() {
        vectorised<aim_in_lanes>(aims_, trials_.shoots);
        trials_.test(tree_, count_, 0.5F);
        for (std::size_t lane = 0; lane < count_; ++lane) {
            const Bud& bud = buds_[lane];
            const bool may_reach = bud.axis.level == 1 || trials_.is_in_crown[lane] != 0;
            const bool opens =
                bud.axis.role == Role::sprout ||
                (may_reach && trials_.has_room(tree_, lane, tree_.living[bud.node].branch));
            if (!opens) continue;
            const auto branch = static_cast<std::uint32_t>(tree_.axes.size());
            const Reach shoot = trials_.shoots[lane];
            tree_.add_branch(bud.node, bud.axis, {bud.key, shoot.direction, shoot.length});
            tree_.cells.take(trials_.paths, lane, branch);
        }
        count_ = 0;
    }

private:
    // The branch that it would begin.
    struct Bud {
        Key key;
        std::uint32_t node;
        Axis axis;
    };

    // Once the bud has been set.
    void aim(float angle, float azimuth, float length) {
        const Shoot& node = tree_.record_of(buds_[count_].node);
        aims_.set(count_, {node.tip, node.direction, angle, azimuth, length});
        trials_.reach[count_] = 1.05F * tree_.axes[node.branch].reach;

        if (++count_ == kLanes) open_all();
    }

    void wake_bud(std::uint32_t node, Key key, float azimuth) {
        Bud& bud = buds_[count_];
        bud.key = key;
        bud.node = node;
        const Axis& axis = bud.axis =
            kind_of_branch(tree_, tree_.axes[tree_.living[node].branch], key);
        const Habit& habit = tree_.habit_at(axis.level);
        const Key draws = derive(key, Draw::heading);
        // Two draws favour the ideal angle.
        const float angle = std::clamp(
            habit.ideal_deviation +
                habit.deviation_tolerance * (signed_field(draws, 0) + signed_field(draws, 1)) / 2,
            0.F, kPi);
        if (crowding_penalty(habit, angle) > kMostCrowdingPenalty * unit_field(draws, 2)) return;
        aim(angle, azimuth,
            tree_.vigour(axis.level, key) * (axis.role == Role::spur ? 0.35F : 0.8F));
    }

    [[gnu::flatten]] void wake_side_buds(std::uint32_t node, int level) {
        const Key own = tree_.record_of(node).key;
        const float chance = 1.3F * tree_.habit_at(level).branching * tree_.light[node];
        while (tree_.living[node].buds < kBudsANode) {
            const int bud = tree_.living[node].buds;
            const Key key = derive(own, Draw::sprout, bud + kBudsANode * tree_.plant.years);
            if (uniform(key, Draw::bud) >= chance) return;
            ++tree_.living[node].buds;
            // Flat sprays take the sides in turn, and other shoots a spiral.
            const float side = kPi * static_cast<float>((tree_.living[node].year + bud) % 2);
            wake_bud(
                node, key,
                side + (level == 1 ? 1 : 1 - tree_.form.flatness) * kPi * signed_field(own, 1));
        }
    }

    void wake_whorl(std::uint32_t node) {
        if (std::exchange(tree_.living[node].buds, 1) > 0) return;
        const int year = tree_.living[node].year;
        for (int place = 0; place < tree_.form.whorl; ++place) {
            const Key key = derive(tree_.record_of(node).key, Draw::sprout, place);
            if (uniform(key, Draw::bud) <
                    1.6F * tree_.habit_at(1).branching * (year % tree_.form.tier == 0 ? 1 : 0.7F) &&
                !tree_.is_between_tiers(node, key))
                wake_bud(node, key,
                         kGoldenAngle * static_cast<float>(year) +
                             kTau * (static_cast<float>(place) + 0.25F * signed_field(key, 1)) /
                                 static_cast<float>(tree_.form.whorl));
        }
    }

    void wake_old_wood(std::uint32_t node) {
        const Key key =
            derive(derive(tree_.record_of(node).key, Draw::bud), Draw::sprout, tree_.plant.years);
        if (unit_field(key, 0) >= 0.1F * tree_.form.sprouts) return;
        // It must first clear the wood that it grows from.
        const float clear = trunk_radius(tree_.growth, tree_.now()) /
                            tree_.growth.habit.segment_length *
                            std::sqrt(tree_.living[node].upkeep / tree_.living[1].upkeep);
        const Axis sprout{.share = clear + kFlush * mix(0.6F, 2.2F, unit_field(key, 2)),
                          .role = Role::sprout,
                          .level = 2};
        buds_[count_] = {key, node, sprout};
        aim(1.2F, kTau * unit_field(key, 1), clear + 0.6F * kFlush);
    }

    SpeciesTree& tree_;
    Trials trials_;
    Lanes<Aim> aims_{};
    std::array<Bud, kLanes> buds_{};
    std::size_t count_ = 0;
};

}  // namespace

void germinate(SpeciesTree& tree) {
    for (int stem = 0; stem < tree.form.stems; ++stem) {
        const Key key = derive(tree.seed_key, Draw::sprout, stem);
        const float lean = tree.form.stems == 1 ? 0 : mix(0.25F, 0.7F, unit_field(key, 0));
        const Vec3 way =
            tilted(kUp, lean,
                   kTau * unit_field(tree.seed_key, 0) + kGoldenAngle * static_cast<float>(stem));
        tree.add_branch(
            0,
            {.share = kHuge, .reach = 1, .role = tree.form.stems == 1 ? Role::trunk : Role::leader},
            {key, way, kFlush});
        tree.take_cells({&tree.axes.back().last, 1});
    }
}

void open_buds(SpeciesTree& tree, std::size_t living) {
    constexpr std::size_t kAhead = 8;
    const Buffer<std::uint32_t> nodes = budding_nodes(tree, living);
    Waker waker(tree);
    for (std::size_t i = 0; i < nodes.size() && tree.living.size() <= kShootLimit.most; ++i) {
        prefetch(&tree.record_of(nodes[std::min(i + kAhead, nodes.size() - 1)]));
        waker.wake(nodes[i]);
    }
    waker.open_all();
}

}  // namespace tw::growth
