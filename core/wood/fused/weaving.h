// Lays rings of quads along each limb, and joins each limb's first ring to a hole in its host.
#pragma once

#include <stop_token>

#include "core/wood/fused/surface.h"

namespace tw {

struct Weave {
    float edge;      // Around the trunk at its foot, in metres. Faces grow with height,
    float doubling;  // and are twice as large this far up.
    float stretch;   // How much longer than wide they are.
    int least_sides;
    int least_cut_sides;  // Of a limb that is sawn or broken, whose end needs more.
    float collar;
    bool is_full_detail;  // Faces shrink to fit sharp bends, and scars that were placed by hand.
};

// It fills in the limbs' sockets. If it is stopped, the surface is incomplete.
WoodSurface weave_limbs(std::span<Limb> limbs, const Weave& weave, const std::stop_token& stop);

}  // namespace tw
