// Keeps every simulated year, so that a change of age simulates none twice.
#pragma once

#include "core/structure/growth/light.h"

namespace tw::growth {

// A plant as it was at one age.
struct Stage {
    Stage(const Plant& whole, float at_age);

    float age_of(const Shoot& shoot) const { return age - plant.dates[shoot.year - 1]; }
    // The shoots of a year that has only begun are part grown.
    float grown(const Shoot& shoot) const {
        return std::min(age_of(shoot) / (plant.dates[shoot.year] - plant.dates[shoot.year - 1]),
                        1.F);
    }

    // With this year's foliage measured.
    Canopy canopy(const Growth& growth, const Surroundings& surroundings) const;

    const Plant& plant;
    float age;
    int year;                       // The one that it was in.
    std::span<const Shoot> shoots;  // Those that it had made, of which some have been shed.
    std::vector<std::uint32_t> living;
};

class History {
public:
    // The stage lasts until the next call.
    Result<Stage> at(const Growth& growth, int seed, float age, const Environment& around);

private:
    Growth growth_;
    int seed_ = 0;
    Environment around_;
    Grower grower_;
};

}  // namespace tw::growth
