// Finds where a limb comes out of the wood that is already there, and opens a hole for it.
#pragma once

#include <optional>

#include "core/wood/fused/surface.h"

namespace tw {

// Both surfaces draw back from the line where they cross, and the gap is left to be filled.
struct OpenSocket {
    std::vector<float> starts;    // By column: the arc at which the limb's own surface begins.
    std::vector<Vec3> crossings;  // By column: where it comes out.
    WoodRing rim;                 // Of the hole. Its turns are the limb's.
};

// `index` is the limb's, and all before it are in the surface. If no clean hole can be made, the
// surface is left as it was.
std::optional<OpenSocket> open_socket(std::span<const Limb> limbs, int index, int columns,
                                      WoodSurface& surface);

}  // namespace tw
