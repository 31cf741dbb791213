// Finds where a limb comes out of the wood that is already there, and opens a hole for it.
#pragma once

#include <optional>

#include "core/wood/fused/surface.h"

namespace tw {

// A point of the surface beside a hole.
struct RimPoint {
    std::uint32_t point;
    float turn;          // Around the limb that will fill it.
    float distance = 0;  // From the hole.
};

// Both surfaces draw back from the line where they cross, and the gap is left to be filled.
struct OpenSocket {
    std::vector<float> starts;       // By column: the arc at which the limb's own surface begins.
    std::vector<Vec3> crossings;     // By column: where it comes out.
    std::vector<RimPoint> rim;       // In order of their turns, from 0 to 1.
    std::vector<RimPoint> surround;  // As far out as a ridge can reach.

    // The two points of the rim on either side of a turn, and how far it is from the first.
    std::tuple<std::size_t, std::size_t, float> rim_around(float turn) const {
        const auto after = static_cast<std::size_t>(
            std::ranges::upper_bound(rim, turn, {}, &RimPoint::turn) - rim.begin());
        const std::size_t before = (after + rim.size() - 1) % rim.size();
        const float from = rim[before].turn - (after == 0 ? 1.F : 0.F);
        const float to = rim[after % rim.size()].turn + (after == rim.size() ? 1.F : 0.F);
        return {before, after % rim.size(), saturate((turn - from) / std::max(to - from, 1e-9F))};
    }
};

// In the limb's girths.
inline constexpr float kRidgeReach = 0.5F;

// 1 in a limb's crotch, which is at a turn of 0, and 0 beneath it.
inline float nearness_to_crotch(float turn) {
    return smoothstep(0.1F, 0.34F, std::abs(turn - 0.5F));
}

// `index` is the limb's, and all before it are in the surface. If no clean hole can be made, the
// surface is left as it was.
std::optional<OpenSocket> open_socket(std::span<const Limb> limbs, int index, int columns,
                                      WoodSurface& surface);

}  // namespace tw
