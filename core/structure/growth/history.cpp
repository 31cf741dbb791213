#include "core/structure/growth/history.h"
#include "core/structure/growth/format_2/flushes.h"
#include "core/structure/growth/treelib/years.h"

namespace tw::growth {
namespace {

// Without the settings that do not affect the simulation.
Growth as_simulated(Growth growth, const Environment& around) {
    const Growth usual;
    if (!around.has_obstacles()) growth.scale = usual.scale;
    if (!growth.architecture.is_on || growth.architecture.sprouts == 0)
        growth.generation_radius = usual.generation_radius;
    for (float Growth::* field :
         {&Growth::age, &Growth::pipe_model, &Growth::flare, &Growth::leaf_ideal_age,
          &Growth::leaf_age_tolerance, &Growth::leaf_size, &Growth::leaf_width})
        growth.*field = usual.*field;
    growth.batch_leaves = usual.batch_leaves;
    growth.auto_balance = usual.auto_balance;
    growth.habit.sag = usual.habit.sag;
    for (HabitOverrides& level : growth.levels) level.sag.reset();
    return growth;
}

bool has_same_obstacles(const Environment& one, const Environment& other) {
    return (!one.has_obstacles() && !other.has_obstacles()) || one.bodies == other.bodies;
}

}  // namespace

Stage::Stage(const Plant& whole, float at_age)
    : plant(whole),
      age(at_age),
      year(static_cast<int>(std::ranges::lower_bound(plant.dates, age) - plant.dates.begin())),
      shoots(plant.shoots.begin(), std::ranges::upper_bound(plant.shoots, year, {}, &Shoot::year)) {
    for (std::uint32_t index = 0; index < shoots.size(); ++index) {
        if (shoots[index].shed_in > year) living.push_back(index);
    }
}

Canopy Stage::canopy(const Growth& growth, const Surroundings& surroundings) const {
    std::vector<Vec3> foliage;
    for (const Shoot& shoot : shoots.subspan(1)) {
        if (shoot.year < year && shoot.shed_in >= year && shoot.bare_from > year)
            foliage.push_back(shoot.tip);
    }
    Canopy measured(growth, surroundings);
    measured.measure(foliage);
    return measured;
}

Result<Stage> History::at(const Growth& growth, int seed, float age, const Environment& around) {
    const Growth simulated = as_simulated(growth, around);
    if (!grower_ || simulated != growth_ || seed != seed_ || !has_same_obstacles(around, around_)) {
        growth_ = simulated;
        seed_ = seed;
        around_ = around;
        grower_ = (growth.architecture.is_on ? grower_by_flushes : grower_by_years)(growth_, seed,
                                                                                    around_);
    }
    // An exception or a failure leaves a year half grown.
    Grower grower = std::exchange(grower_, nullptr);
    const Result<const Plant*> plant = grower(age);
    if (!plant) return plant.error();
    grower_ = std::move(grower);
    return Stage(**plant, age);
}

}  // namespace tw::growth
