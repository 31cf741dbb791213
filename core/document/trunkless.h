// A plant whose stems all rise from the ground. core/document/generators/trunkless_rows.cpp
// explains each field.
#pragma once

namespace tw {

enum class GrowthHabit { rosette, tuft, canes, mat };

struct Trunkless {
    GrowthHabit habit = GrowthHabit::canes;
    float height = 1;
    float foot = 0.2F;
    int stems = 9;
    float spread = 1.2F;
    float fan = 80;
    float arch = -0.3F;
    float unevenness = 0.2F;
    float kinks = 0.3F;
    int forks = 3;
    int orders = 2;
    float bare = 0.3F;
    float thickness = 0.014F;
    float taper = 0.7F;

    float leaves = 1;
    float flowers = 1;
    float openness = 1;

    bool can_fork() const { return habit == GrowthHabit::canes || habit == GrowthHabit::mat; }
};

}  // namespace tw
