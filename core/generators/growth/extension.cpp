#include "core/generators/growth/extension.h"

#include "core/generators/growth/rules.h"

namespace tw::growth {
namespace {

// A branch is free of its parent once that has died or fallen into shade.
bool is_held_back(const SpeciesTree& tree, std::uint32_t index) {
    const Axis& axis = tree.axes[index];
    const Branch& branch = tree.plant.branches[index];
    if (axis.role == Role::sprout || axis.role == Role::hanging) return axis.length > axis.share;
    if (axis.role != Role::branch || !tree.axes[branch.parent].is_growing) return false;
    const float parents_light = tree.plant.shoots[tree.plant.branches[branch.parent].last].light;
    return parents_light > 0.45F * tree.plant.shoots[branch.last].light &&
           axis.length > axis.share * (tree.axes[branch.parent].length - axis.start);
}

Vec3 to_brighter(const SpeciesTree& tree, Vec3 point) {
    Vec3 slope(0);
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 step(0);
        step[axis] = kLeastLookAhead;
        slope[axis] = tree.canopy.grid().at(point + step) - tree.canopy.grid().at(point - step);
    }
    return slope;
}

Vec3 heading_of(const SpeciesTree& tree, std::uint32_t index) {
    const Branch& branch = tree.plant.branches[index];
    const Shoot& from = tree.plant.shoots[branch.last];
    const Habit& habit = tree.habit_at(branch.level);
    const Vec3 brighter = tree.surroundings.light_at(from.tip).brighter;
    const Role role = tree.axes[index].role;
    if (role == Role::trunk)
        return from.direction + trunk_steering(tree.growth, habit) + brighter * kTrunkPhototropism;
    if (role == Role::hanging) return from.direction - 2.5F * kUp;
    Vec3 pull =
        0.5F * branch_steering(habit, from.tip, branch.root) + brighter * kBranchPhototropism;
    if (role == Role::leader) pull += 0.12F * tree.growth.apical_control * kUp;
    const float level = role == Role::leader ? 0 : tree.form.flatness;
    pull += 0.45F * (1 - tree.growth.apical_control) * to_brighter(tree, from.tip) *
            Vec3(1, 0.4F * (1 - level), 1);
    pull.y -= 0.25F * level * from.direction.y;
    return from.direction + pull;
}

// One side shoot takes over from a leading shoot that has died, or several do.
Vec3 replace_leader(SpeciesTree& tree, std::uint32_t index, Key key, Vec3 heading) {
    const Branch branch = tree.plant.branches[index];
    Axis& axis = tree.axes[index];
    const Key draws = derive(key, Draw::fate);
    const bool is_trunk = axis.role == Role::trunk;
    if (is_trunk) axis.role = Role::leader;
    axis.leader_dies = tree.next_death(branch.level, key);
    const Axis rival{axis.role, axis.role == Role::leader ? kHuge : std::max(axis.share, 1.F),
                     axis.reach};
    const int rivals = is_trunk ? 1 + round_to_int(3 * tree.form.forking)
                       : unit_field(draws, 0) < tree.form.forking ? 1
                                                                  : 0;
    const float angle =
        tree.habit_at(branch.level + 1).ideal_deviation * mix(0.35F, 0.7F, unit_field(draws, 1));
    const float level = branch.level > 0 ? tree.form.flatness : 0;
    const float azimuth =
        kPi * (static_cast<float>(draws % 2) + (1 - level) * signed_field(draws, 2) / 2);
    for (int place = 1; place <= rivals; ++place) {
        const Key own = derive(draws, Draw::sprout, place);
        const Vec3 way =
            tilted(heading, angle * mix(0.8F, 1.4F, unit_field(own, 0)),
                   azimuth + kTau * static_cast<float>(place) / static_cast<float>(rivals + 1));
        tree.add_branch(branch.last, branch.level, rival,
                        tree.trial_from(branch.last, own, way, tree.vigour(branch.level, own)));
    }
    return tilted(heading, is_trunk ? 0.45F * angle : 0.85F * angle, azimuth);
}

}  // namespace

void extend(SpeciesTree& tree, std::uint32_t index) {
    constexpr int kAttempts = 3;
    if (is_held_back(tree, index)) return;
    const Branch branch = tree.plant.branches[index];
    const Axis axis = tree.axes[index];
    const Shoot from = tree.plant.shoots[branch.last];
    const Key key = derive(from.key, Draw::shoot);
    const bool is_trunk = axis.role == Role::trunk;
    const bool is_long = axis.role <= Role::branch;
    if (axis.role == Role::branch && from.light < 1.5F * kTooDarkToGrow) return;
    float length = tree.vigour(branch.level, key) * (axis.role == Role::leader ? 1.15F : 1);
    if (is_trunk) length = std::min(1.3F * length, tree.crown.height - from.tip.y);
    if (length < 0.3F * kFlush && is_trunk) return;
    const Vec3 heading = heading_of(tree, index);
    const float wander =
        tree.habit_at(branch.level).variance * (is_long && !is_trunk ? 0.7F : 0.35F);
    const Vec3 sway(1, branch.level > 0 ? 1 - 0.7F * tree.form.flatness : 1, 1);
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        const Vec3 way = normalize_or(
            heading +
                wander * sway *
                    scatter(derive(key, Draw::heading, attempt + kAttempts * tree.plant.years)),
            kUp);
        Trial shoot = tree.trial_from(branch.last, key, way, length);
        tree.room.prefetch_cells(shoot.path);
        const bool may_reach =
            !is_long || is_trunk || tree.crown.holds(from.tip + way * (0.7F * length), axis.reach);
        if (!is_trunk && !tree.has_room(from, shoot)) continue;
        if (!may_reach) return;
        if (axis.role == Role::hanging && from.tip.y < 0.6F * tree.crown.base + length) return;
        const bool dies =
            is_trunk ? from.tip.y > mix(tree.form.fork_at, std::max(tree.form.fork_at, 0.7F),
                                        tree.form.crowding) *
                                        tree.growth.years_to_mature() &&
                           tree.form.fork_at < 1
                     : is_long && tree.now() > axis.leader_dies;
        if (dies)
            shoot =
                tree.trial_from(branch.last, key, replace_leader(tree, index, key, way), length);
        tree.add_shoot(branch.last, index, shoot);
        return;
    }
}

}  // namespace tw::growth
