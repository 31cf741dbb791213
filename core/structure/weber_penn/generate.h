// The Weber-Penn generator: parameters and a seed in, a skeleton out.
#pragma once

#include <array>
#include <vector>

#include "core/base/result.h"
#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

// Working memory, worth keeping from one tree to the next.
struct Scratch {
    std::array<Buffer<Bud>, 2> buds;
    std::vector<Brood> broods;
};

// Reuses `out`'s storage. On failure its contents are unspecified.
Result<> generate(const WeberPenn& parameters, int seed, Scratch& scratch, Skeleton& out);

}  // namespace tw::weber_penn
