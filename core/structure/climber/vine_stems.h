// Thickens a vine's shoots, and makes stems of them.
#pragma once

#include <functional>

#include "core/structure/climber/vine.h"

namespace tw {

// Of a new shoot and of a ripe one, in metres, before it thickens under its load.
inline constexpr Vec2 kVineRadii(0.0009F, 0.002F);

// For a vine on a tree, whose stems must move with the wood under them.
struct VineHost {
    int layer;
    // The stem and the arc that are nearest to a point.
    std::function<std::pair<std::uint32_t, float>(Vec3 point)> place_near;
};

// What lies on something is a stem that clings, and the free end beyond that is another. `host`
// may be null.
void add_vine_stems(std::span<const VineShoot> shoots, const Climber& climber, const VineHost* host,
                    Skeleton& out);

}  // namespace tw
