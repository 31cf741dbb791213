#include "core/structure/growth/format_2/extension.h"

#include "core/structure/growth/format_2/trials.h"

namespace tw::growth {
namespace {

constexpr int kAttempts = 3;

// A branch is free of its parent once that has died or fallen into shade.
bool is_held_back(const SpeciesTree& tree, const Axis& axis) {
    if (axis.role == Role::sprout || axis.role == Role::hanging) return axis.length > axis.share;
    if (axis.role != Role::branch) return false;
    const Axis& parent = tree.axes[axis.parent];
    const float light = tree.light[axis.last];
    return light < 1.5F * kTooDarkToGrow ||
           (axis.length > axis.share * (parent.length - axis.start) && parent.is_growing &&
            tree.light[parent.last] > 0.45F * light);
}

Vec3 heading_of(const SpeciesTree& tree, std::uint32_t index, const Shoot& from) {
    const Axis& axis = tree.axes[index];
    const Habit& habit = tree.habit_at(axis.level);
    const Vec3 brighter = tree.surroundings.light_at(from.tip).brighter;
    if (axis.role == Role::trunk)
        return from.direction + trunk_steering(tree.growth, habit) + brighter * kTrunkPhototropism;
    if (axis.role == Role::hanging) return from.direction - 2.5F * kUp;
    Vec3 pull = 0.5F * branch_steering(habit, from.tip, tree.plant.branches[index].root) +
                brighter * kBranchPhototropism;
    if (axis.role == Role::leader) pull += 0.12F * tree.growth.apical_control * kUp;
    const float level = axis.role == Role::leader ? 0 : tree.form.flatness;
    pull += 0.45F * (1 - tree.growth.apical_control) *
            tree.canopy.grid().slope_at(from.tip, kLeastLookAhead) * Vec3(1, 0.4F * (1 - level), 1);
    pull.y -= 0.25F * level * from.direction.y;
    return from.direction + pull;
}

bool loses_leader(const SpeciesTree& tree, const Axis& axis) {
    if (axis.role != Role::trunk) return axis.role <= Role::branch && tree.now() > axis.leader_dies;
    const Architecture& form = tree.form;
    return form.fork_at < 1 &&
           tree.tips[axis.last].y > mix(form.fork_at, std::max(form.fork_at, 0.7F), form.crowding) *
                                        tree.growth.years_to_mature();
}

// Branches are queued until they fill the lanes. One that finds no room is queued again.
class Extender {
public:
    explicit Extender(SpeciesTree& tree) : tree_(tree) {}

    void offer(std::uint32_t index) {
        // How far a branch may grow depends on how far its parent just has.
        const std::uint32_t parent = tree_.axes[index].parent;
        while (parent != kNoJoint && tree_.axes[parent].is_waiting) try_all();
        Axis& axis = tree_.axes[index];
        if (is_held_back(tree_, axis)) return;
        axis.is_waiting = true;
        prefetch(&tree_.record_of(axis.last));

        prefetch(&tree_.plant.branches[index].root);
        waiting_[count_++].branch = index;
        while (count_ == kLanes) try_all();
    }

    void finish() {
        while (count_ > 0) try_all();
        tree_.take_cells(forks_);
    }

private:
    struct Attempt {
        std::uint32_t branch;
        int number;
        Key key;
        Vec3 heading;
        Vec3 wander;
        float length;
    };

    Attempt first_attempt(std::uint32_t index) const {
        const Axis& axis = tree_.axes[index];
        const Shoot& from = tree_.record_of(axis.last);
        const Key key = derive(from.key, Draw::shoot);
        float length = tree_.vigour(axis.level, key) * (axis.role == Role::leader ? 1.15F : 1);
        if (axis.role == Role::trunk)
            length = std::min(1.3F * length, tree_.crown.height - from.tip.y);
        const bool wanders = axis.role == Role::leader || axis.role == Role::branch;
        return {index,
                0,
                key,
                heading_of(tree_, index, from),
                tree_.habit_at(axis.level).variance * (wanders ? 0.7F : 0.35F) *
                    Vec3(1, axis.level > 0 ? 1 - 0.7F * tree_.form.flatness : 1, 1),
                std::max(length, 0.F)};
    }

    [[gnu::flatten]] void try_all() {
        for (std::size_t lane = tried_; lane < count_; ++lane)
            waiting_[lane] = first_attempt(waiting_[lane].branch);
        for (std::size_t lane = 0; lane < count_; ++lane) {
            const Attempt& attempt = waiting_[lane];
            const Axis& axis = tree_.axes[attempt.branch];
            const Key draws =
                derive(attempt.key, Draw::heading, attempt.number + kAttempts * tree_.plant.years);
            trials_.shoots.set(
                lane,
                {tree_.tips[axis.last],
                 unit_or(attempt.heading + attempt.wander * scatter(draws), kUp), attempt.length});
            trials_.reach[lane] = axis.reach;
        }
        trials_.test(tree_, count_, 0.7F);
        tried_ = 0;
        for (std::size_t lane = 0; lane < count_; ++lane) {
            Attempt& attempt = waiting_[lane];
            const bool has_room = tree_.axes[attempt.branch].role == Role::trunk ||
                                  trials_.has_room(tree_, lane, attempt.branch);
            if (!has_room && ++attempt.number < kAttempts) {
                waiting_[tried_++] = attempt;
                continue;
            }
            tree_.axes[attempt.branch].is_waiting = false;
            if (has_room && may_grow(lane)) grow(lane);
        }
        count_ = tried_;
        if (forks_.size() < kLanes) return;
        tree_.take_cells(forks_);
        forks_.clear();
    }

    bool may_grow(std::size_t lane) const {
        const Reach shoot = trials_.shoots[lane];
        switch (tree_.axes[waiting_[lane].branch].role) {
            case Role::trunk: return shoot.length >= 0.3F * kFlush;
            case Role::hanging: return shoot.start.y >= 0.6F * tree_.crown.base + shoot.length;
            case Role::sprout: return true;
            default: return trials_.is_in_crown[lane] != 0;
        }
    }

    void grow(std::size_t lane) {
        const std::uint32_t index = waiting_[lane].branch;
        NewShoot shoot{waiting_[lane].key, trials_.shoots[lane].direction, waiting_[lane].length};
        if (loses_leader(tree_, tree_.axes[index])) {
            shoot.direction = replace_leader(index, shoot);
            note_fork();
        } else {
            tree_.cells.take(trials_.paths, lane, index);
        }
        tree_.add_shoot(tree_.axes[index].last, index, shoot);
    }

    // The next shoot is one.
    void note_fork() { forks_.push_back(static_cast<std::uint32_t>(tree_.living.size())); }

    // One side shoot takes over from a leading shoot that has died, or several do. Returns the
    // direction of the one that carries on the branch.
    Vec3 replace_leader(std::uint32_t index, const NewShoot& dead) {
        Axis& axis = tree_.axes[index];
        const Key draws = derive(dead.key, Draw::fate);
        const bool is_trunk = axis.role == Role::trunk;
        if (is_trunk) axis.role = Role::leader;
        axis.leader_dies = tree_.next_death(axis.level, dead.key);
        const std::uint32_t node = axis.last;
        const Axis rival{.share = axis.role == Role::leader ? kHuge : std::max(axis.share, 1.F),
                         .reach = axis.reach,
                         .role = axis.role,
                         .level = axis.level};
        const int rivals = is_trunk ? 1 + round_to_int(3 * tree_.form.forking)
                           : unit_field(draws, 0) < tree_.form.forking ? 1
                                                                       : 0;
        const float angle = tree_.habit_at(rival.level + 1).ideal_deviation *
                            mix(0.35F, 0.7F, unit_field(draws, 1));
        const float level = rival.level > 0 ? tree_.form.flatness : 0;
        const float azimuth =
            kPi * (static_cast<float>(draws % 2) + (1 - level) * signed_field(draws, 2) / 2);
        for (int place = 1; place <= rivals; ++place) {
            const Key own = derive(draws, Draw::sprout, place);
            const Vec3 way =
                tilted(dead.direction, angle * mix(0.8F, 1.4F, unit_field(own, 0)),
                       azimuth + kTau * static_cast<float>(place) / static_cast<float>(rivals + 1));
            note_fork();
            tree_.add_branch(node, rival, {own, way, tree_.vigour(rival.level, own)});
        }
        return tilted(dead.direction, is_trunk ? 0.45F * angle : 0.85F * angle, azimuth);
    }

    SpeciesTree& tree_;
    Trials trials_;
    std::array<Attempt, kLanes> waiting_{};
    std::size_t count_ = 0;
    std::size_t tried_ = 0;  // The first so many have been aimed before.
    // These shoots ignore collisions. Their cells are marked with the next batch.
    std::vector<std::uint32_t> forks_;
};

}  // namespace

void extend_branches(SpeciesTree& tree) {
    Extender extender(tree);
    // The branches that this adds must wait for the next flush.
    const std::size_t count = tree.growing.size();
    for (std::size_t i = 0; i < count; ++i) {
        constexpr std::size_t kAhead = 12;
        prefetch(&tree.axes[tree.growing[std::min(i + 2 * kAhead, count - 1)]]);
        const Axis& coming = tree.axes[tree.growing[std::min(i + kAhead, count - 1)]];
        prefetch(&tree.living[coming.last]);
        if (coming.parent != kNoJoint) prefetch(&tree.axes[coming.parent]);
        extender.offer(tree.growing[i]);
    }
    extender.finish();
}

}  // namespace tw::growth
