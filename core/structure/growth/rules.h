// The formulas and tuned numbers of growth by age, apart from the bookkeeping of each year.
// Lengths are in shoot lengths, and light is from 0 to 1. Saved trees depend on every number here.
#pragma once

#include "core/base/key.h"
#include "core/base/trig.h"
#include "core/document/growth.h"

namespace tw::growth {

inline constexpr int kLeafyYears = 4;           // For which a shoot bears leaves.
inline constexpr float kLowest = 0.05F;         // Nothing grows downward below this height.
inline constexpr float kShadeACell = 0.4F;      // What foliage takes of the light, at a shade of 1.
inline constexpr float kLeastLookAhead = 0.8F;  // A shoot seeks the light at least so far off.

inline constexpr float kTooDarkToGrow = 0.1F;
inline constexpr float kTooDarkToLive = 0.13F;
inline constexpr float kLifetimesStanding = 3;  // A branch that has stopped growing stays so long.

inline float angle_between(Vec3 a, Vec3 b) {
    return std::acos(std::clamp(glm::dot(a, b), -1.F, 1.F));
}

inline Vec3 scatter(Key draws) {
    return {signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)};
}

// An azimuth of 0 or pi is level.
inline Vec3 tilted(Vec3 direction, float angle, float azimuth) {
    const Vec3 side = unit_or(glm::cross(kUp, direction), {1, 0, 0});
    const SinCos tilt = sin_cos(angle);
    const SinCos turn = sin_cos(azimuth);
    return direction * tilt.cos +
           (side * turn.cos + glm::cross(direction, side) * turn.sin) * tilt.sin;
}

// The height below which light fails. It rises with the tree, and so spares the seedling.
inline float undergrowth_height(const Growth& growth, float tree_height) {
    constexpr float kMostShare = 0.35F;
    return std::min(growth.clear_trunk, kMostShare * tree_height);
}

inline float light_above_undergrowth(float height, float undergrowth) {
    constexpr float kDarkBelow = 0.5F;
    constexpr float kBrightAbove = 1.1F;
    constexpr float kLeastSpan = 0.01F;
    return smoothstep(kDarkBelow * undergrowth - kLeastSpan, kBrightAbove * undergrowth, height);
}

// A year's length: most when young, and falling towards a steady pace. Apical control favours the
// trunk over its limbs.
struct Pace {
    float steady;
    float youthful;
    float fading_years;
    float without_control;
    float with_control;

    float after(float years, float control) const {
        return (steady + youthful * std::exp(-years / fading_years)) *
               mix(without_control, with_control, control);
    }
};

// `years` is the age of the trunk or limb that the shoot belongs to.
inline float vigour_of(int level, float years, float control, float light) {
    constexpr Pace kTrunk{0.17F, 0.55F, 26, 0.7F, 1.25F};
    constexpr Pace kBranch{0.17F, 0.5F, 13, 1.3F, 0.5F};
    constexpr float kOfLimb = 1.1F;
    constexpr float kOfTwig = 0.85F;
    constexpr float kInTheDark = 0.65F;
    if (level == 0) return kTrunk.after(years, control);
    return kBranch.after(years, control) * (level == 1 ? kOfLimb : kOfTwig) *
           mix(kInTheDark, 1.F, light);
}

// `draw` is in [-1, 1].
inline float length_variation(const Habit& habit, float draw) {
    constexpr float kMost = 0.7F;
    return 1 + std::min(habit.variance, kMost) * draw;
}

// Where upward and outward orientation would have a shoot go.
inline Vec3 pull_on(const Habit& habit, Vec3 place, Vec3 root) {
    constexpr float kUpwardShare = 0.4F;  // Outward is mostly sideways.
    return habit.vertical * kUp +
           habit.fleeting * normalize_or((place - root) * Vec3(1, kUpwardShare, 1), Vec3(0));
}

// What a year adds to the direction of the trunk, and of any other branch.
inline Vec3 trunk_steering(const Growth& growth, const Habit& habit) {
    constexpr float kStraightening = 0.6F;
    return kUp * (kStraightening * growth.apical_control + habit.vertical);
}

inline Vec3 branch_steering(const Habit& habit, Vec3 place, Vec3 root) {
    constexpr float kPliancy = 0.45F;
    return kPliancy * pull_on(habit, place, root);
}

// How strongly a trunk and a branch turn from the shade of an obstacle.
inline constexpr float kTrunkPhototropism = 0.35F;
inline constexpr float kBranchPhototropism = 0.8F;

inline constexpr float kTrunkWander = 0.5F;  // Beside a branch's.
// What a sprout's score loses at the edge of its tolerance, beside 1 for full light.
inline constexpr float kStrayPenalty = 0.6F;

inline constexpr float kMostCrowdingPenalty = 3;
inline constexpr int kYearsOfYoungWood = 3;

// For passing at this angle to what already grows from the same node; huge if too close.
inline float crowding_penalty(const Habit& habit, float angle) {
    if (angle < habit.lower_deviation) return kHuge;
    if (angle >= habit.upper_deviation) return 0;
    return kMostCrowdingPenalty * (habit.upper_deviation - angle) /
           (habit.upper_deviation - habit.lower_deviation);
}

// Buds on young wood open readily in good light; on old wood only now and then.
inline constexpr float kOldWoodReadiness = 0.04F;
inline constexpr float kLimbReadiness = 1.9F;
inline constexpr float kTwigReadiness = 1.3F;
// Light is at most 1, but for rounding.
inline constexpr float kMostReadiness = 1.01F * std::max(kLimbReadiness, kTwigReadiness);

// Of a bud that would start a branch of this level, at a node that has `sprouts` already.
inline float readiness_of(int level, float light, std::uint32_t sprouts) {
    return level == 1 ? kLimbReadiness * light
                      : kTwigReadiness * light * std::sqrt(light) / static_cast<float>(1 + sprouts);
}

}  // namespace tw::growth
