// The parameters of growth by age. core/document/generators/growth_rows.cpp explains each.
#pragma once

#include <array>
#include <optional>

#include "core/base/math.h"

namespace tw {

// How one level of branches grows. Angles are radians, as in TreeLib.
template <class Number>
struct HabitOf {
    Number segment_length{};
    Number variance{};
    Number branching{};
    Number lower_deviation{};
    Number upper_deviation{};
    Number ideal_deviation{};
    Number deviation_tolerance{};
    Number vertical{};
    Number fleeting{};
    Number sag{};
    Number min_age{};
    Number max_age{};

    bool operator==(const HabitOf&) const = default;
};

using Habit = HabitOf<float>;
using HabitOverrides = HabitOf<std::optional<float>>;

// What tells one species' growth from another's.
struct Architecture {
    bool is_on = false;
    bool by_vigour = true;

    // The crown.
    float height = 22;
    float width = 0.8F;
    float widest_at = 0.35F;
    float roundness = 0.6F;
    float crown_base = 0.15F;
    float irregularity = 0.5F;
    float spreading = 0.4F;
    float crowding = 0;

    // Its branching.
    int stems = 1;
    float fork_at = 0.25F;
    float forking = 0.5F;
    int whorl = 1;
    int tier = 1;
    float flatness = 0;
    float spurs = 0;
    float weeping = 0;
    float sprouts = 0;
    float shade_tolerance = 0.5F;

    // Its site.
    float wind = 0;
    float wind_towards = 90;
    float side_light = 0;
    float light_from = 90;

    bool operator==(const Architecture&) const = default;
};

// Another tree of the same species, which shares the canopy.
struct GroveTrunk {
    Vec3 position{0};
    float planted = 0;

    bool operator==(const GroveTrunk&) const = default;
};

struct Growth {
    static constexpr int kLevelSets = 4;

    float age = 30;
    float scale = 1;
    Habit habit{1, 0.3F, 0.5F, kPi / 16, kPi / 8, kPi / 4, kPi / 4, 0.2F, 0.4F, 0.3F, 5, 20};
    std::array<HabitOverrides, kLevelSets> levels{};

    Architecture architecture;

    float apical_control = 0.45F;
    float shade = 0.5F;
    float clearance = 0.2F;
    float clear_trunk = 2.6F;
    float generation_radius = 0.01F;
    float pipe_model = 0.8F;
    float flare = 0.6F;
    bool auto_balance = true;
    int only_trunk = 0;

    float leaf_ideal_age = 6;
    float leaf_age_tolerance = 8;
    float leaf_size = 1.2F;
    float leaf_width = 0.9F;
    int batch_leaves = 36;

    bool operator==(const Growth&) const = default;

    // The years in which a species reaches about two thirds of its height.
    float years_to_mature() const { return architecture.height / habit.segment_length; }
    // Both run from 0 to 1: the first from seed to full height, and the second from there to a
    // veteran.
    float maturity_at(float years) const { return 1 - std::exp(-years / years_to_mature()); }
    float antiquity_at(float years) const { return smoothstep(2.2F, 7, years / years_to_mature()); }

    // With its overrides applied. Deeper levels reuse the last set.
    Habit habit_at(int level) const {
        const HabitOverrides& own = levels[std::min(level, kLevelSets - 1)];
        return {own.segment_length.value_or(habit.segment_length),
                own.variance.value_or(habit.variance), own.branching.value_or(habit.branching),
                own.lower_deviation.value_or(habit.lower_deviation),
                own.upper_deviation.value_or(habit.upper_deviation),
                own.ideal_deviation.value_or(habit.ideal_deviation),
                own.deviation_tolerance.value_or(habit.deviation_tolerance),
                // A trunk weeps only if it is told to itself.
                own.vertical.value_or(level == 0 ? std::max(habit.vertical, 0.F) : habit.vertical),
                own.fleeting.value_or(habit.fleeting), own.sag.value_or(habit.sag),
                own.min_age.value_or(habit.min_age), own.max_age.value_or(habit.max_age)};
    }
};

}  // namespace tw
