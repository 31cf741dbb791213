// Keeps a plant's whole life, so that it is simulated once however its age is scrubbed.
#pragma once

#include "core/generators/growth/light.h"

namespace tw::growth {

// A plant as it was when one of its years ended.
struct Stage {
    Stage(const Plant& whole, float age);

    // With this year's foliage measured.
    Canopy canopy(const Growth& growth, const Surroundings& surroundings) const;

    const Plant& plant;
    int year;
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
