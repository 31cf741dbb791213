#include "core/generators/growth/species_tree.h"

#include "core/generators/growth/rules.h"

namespace tw::growth {

SpeciesTree::SpeciesTree(const Growth& own, int seed, const Environment& around)
    : growth(own),
      form(growth.architecture),
      seed_key(derive(0, Draw::seed, seed)),
      surroundings(around, growth.habit.segment_length * growth.scale),
      room(growth.clearance),
      crown(growth, seed_key, 0) {
    for (int level = 0; level < Growth::kLevelSets; ++level) habits[level] = growth.habit_at(level);
    plant.shoots.push_back({seed_key, Vec3(0), kUp, kNoJoint, 0, 0});
    plant.living = {0};
    // Growing these would copy them, and untouched pages cost nothing.
    constexpr std::size_t kUsualShoots = 1U << 19U;
    plant.shoots.reserve(kUsualShoots);
    plant.branches.reserve(kUsualShoots / 2);
    axes.reserve(kUsualShoots / 2);
    tallies.reserve(kUsualShoots);
    tallies.emplace_back();
}

bool SpeciesTree::is_between_tiers(std::uint32_t node, Key limb) const {
    const Shoot& shoot = plant.shoots[node];
    return form.whorl > 1 && shoot.year % form.tier != 0 && tallies[node].is_on_trunk &&
           growth.maturity_at(now()) > mix(0.5F, 1.F, uniform(limb, Draw::fate, 1));
}

Trial SpeciesTree::trial_from(std::uint32_t node, Key key, Vec3 direction, float length) const {
    const Vec3 start = plant.shoots[node].tip;
    return {key, direction, length, room.path_of(start, start + direction * length)};
}

void SpeciesTree::add_shoot(std::uint32_t parent, std::uint32_t branch, const Trial& shoot) {
    const auto index = static_cast<std::uint32_t>(plant.shoots.size());
    if (plant.branches[branch].first != index) plant.shoots[parent].next = index;
    plant.shoots.push_back({shoot.key, plant.shoots[parent].tip + shoot.direction * shoot.length,
                            shoot.direction, parent, branch, plant.years});
    tallies.push_back({.arc = axes[branch].length += shoot.length,
                       .is_on_trunk = axes[branch].role == Role::trunk});
    plant.living.push_back(plant.branches[branch].last = index);
    room.take(shoot.path, branch);
}

float SpeciesTree::next_death(int level, Key key) const {
    const Habit& habit = habit_at(std::max(level, 1));
    return now() +
           mix(habit.min_age, std::max(habit.min_age, habit.max_age), uniform(key, Draw::lifetime));
}

void SpeciesTree::add_branch(std::uint32_t from, int level, Axis axis, const Trial& first) {
    const auto shoot = static_cast<std::uint32_t>(plant.shoots.size());
    const auto index = static_cast<std::uint32_t>(axes.size());
    const std::uint32_t parent = from == 0 ? kNoJoint : plant.shoots[from].branch;
    const bool is_limb = parent == kNoJoint || plant.branches[parent].level == 0;
    axis.start = tallies[from].arc;
    axis.leader_dies = next_death(level, first.key);
    axes.push_back(axis);
    if (axis.role != Role::spur) growing.push_back(index);
    plant.branches.push_back({shoot, shoot, parent,
                              is_limb ? plant.shoots[from].tip : plant.branches[parent].root, level,
                              plant.years, plant.years, kHuge});
    add_shoot(from, index, first);
}

float SpeciesTree::vigour(int level, Key key) const {
    return kFlush * habit_at(level).segment_length / growth.habit.segment_length *
           (1 + 0.25F * signed_uniform(key, Draw::length));
}

bool SpeciesTree::has_room(const Shoot& from, const Trial& shoot) const {
    const Vec3 tip = from.tip + shoot.direction * shoot.length;
    return (tip.y > kLowest || shoot.direction.y > 0) && !surroundings.blocks(from.tip, tip) &&
           !room.is_taken(shoot.path, from.branch, plant.branches[from.branch].parent);
}

Vec3 tilted(Vec3 direction, float angle, float azimuth) {
    const Vec3 side = normalize_or(glm::cross(kUp, direction), {1, 0, 0});
    return direction * std::cos(angle) +
           (side * std::cos(azimuth) + glm::cross(direction, side) * std::sin(azimuth)) *
               std::sin(angle);
}

}  // namespace tw::growth
