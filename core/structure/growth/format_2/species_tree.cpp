#include "core/structure/growth/format_2/species_tree.h"

namespace tw::growth {

SpeciesTree::SpeciesTree(const Growth& own, int seed, const Environment& around)
    : growth(own),
      form(growth.architecture),
      seed_key(derive(0, Draw::seed, seed)),
      surroundings(around, growth.habit.segment_length * growth.scale),
      cells(growth.clearance),
      crown(growth, seed_key, 0),
      living(1, LiveShoot{}),
      tips(1, Vec3(0)),
      light(1, 1.F) {
    for (int level = 0; level < Growth::kLevelSets; ++level) {
        habits[level] = growth.habit_at(level);
        flushes[level] = kFlush * habits[level].segment_length / growth.habit.segment_length;
    }
    // Growing these would copy them, and untouched pages cost nothing.
    constexpr std::size_t kUsualShoots = 1U << 17U;
    plant.shoots.reserve(kUsualShoots);
    plant.branches.reserve(kUsualShoots / 2);
    axes.reserve(kUsualShoots / 2);
    living.reserve(kUsualShoots / 4);
    plant.shoots.push_back({seed_key, Vec3(0), kUp, kNoJoint, 0, 0});
}

bool SpeciesTree::is_between_tiers(std::uint32_t node, Key limb) const {
    return form.whorl > 1 && living[node].year % form.tier != 0 && living[node].is_on_trunk &&
           growth.maturity_at(now()) > mix(0.5F, 1.F, uniform(limb, Draw::fate, 1));
}

float SpeciesTree::next_death(int level, Key key) const {
    const Habit& habit = habit_at(std::max(level, 1));
    return now() +
           mix(habit.min_age, std::max(habit.min_age, habit.max_age), uniform(key, Draw::lifetime));
}

[[gnu::flatten]] void SpeciesTree::add_shoot(std::uint32_t node, std::uint32_t branch,
                                             const NewShoot& shoot) {
    Axis& axis = axes[branch];
    const bool is_first = axis.length == 0;
    const Vec3 tip = tips[node] + shoot.direction * shoot.length;
    const auto year = static_cast<std::uint16_t>(plant.years);
    axis.length += shoot.length;
    axis.last = static_cast<std::uint32_t>(living.size());
    const auto record = static_cast<std::uint32_t>(plant.shoots.size());
    plant.shoots.push_back({shoot.key, tip, shoot.direction, living[node].record, branch, year});
    living.push_back({.record = record,
                      .parent = node,
                      .branch = branch,
                      .arc = axis.length,
                      .year = year,
                      .leafy_until = year,
                      .is_first = is_first,
                      .is_on_trunk = axis.role == Role::trunk,
                      .is_ordinary = axis.role <= Role::spur && axis.level > (is_first ? 1 : 0)});
    tips.emplace_back(tip.x, tip.y, tip.z);
    light.push_back(1);
}

[[gnu::flatten]] void SpeciesTree::add_branch(std::uint32_t node, const Axis& kind,
                                              const NewShoot& first) {
    const auto index = static_cast<std::uint32_t>(axes.size());
    Axis& axis = axes.emplace_back(kind);
    axis.parent = node == 0 ? kNoJoint : living[node].branch;
    const bool is_limb = node == 0 || axes[axis.parent].level == 0;
    axis.start = living[node].arc;
    axis.leader_dies = next_death(axis.level, first.key);

    cells.add_branch();
    if (axis.role != Role::spur) growing.push_back(index);
    plant.branches.push_back({.parent = axis.parent,
                              .root = is_limb ? tips[node] : plant.branches[axis.parent].root,
                              .level = axis.level,
                              .year = plant.years});
    add_shoot(node, index, first);
}

void SpeciesTree::take_cells(std::span<const std::uint32_t> shoots) {
    Lanes<Reach> reaches{};
    WoodCells::Paths paths;
    for (std::size_t first = 0; first < shoots.size(); first += kLanes) {
        const std::size_t count = std::min(kLanes, shoots.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const std::uint32_t shoot = shoots[first + lane];
            const Vec3 start = tips[living[shoot].parent];
            const float length = std::max(glm::distance(start, tips[shoot]), 1e-9F);
            reaches.set(lane, {start, (tips[shoot] - start) / length, length});
        }
        cells.trace(reaches, count, paths);
        for (std::size_t lane = 0; lane < count; ++lane)
            cells.take(paths, lane, living[shoots[first + lane]].branch);
    }
}

}  // namespace tw::growth
