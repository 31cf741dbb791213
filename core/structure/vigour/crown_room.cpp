#include "core/structure/vigour/crown_room.h"

#include "core/base/powers.h"

namespace tw::vigour {

CrownRoom::CrownRoom(const Growth& growth, float age)
    : CrownSize(growth, age),
      per_top_(1 / std::max(height - widest, 1e-3F)),
      per_depth_(1 / depth_below()) {
    for (int step = 0; step <= kSteps; ++step) {
        const float y = static_cast<float>(step) / kSteps;
        norms_.at(step) = power_of(power_of(1 - y, power) + power_of(y, power), 1 / power);
    }
}

}  // namespace tw::vigour
