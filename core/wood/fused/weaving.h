// Lays rings of quads along each limb, and joins each limb's first ring to a hole in its host.
#pragma once

#include <stop_token>

#include "core/wood/bark/bark_layout.h"
#include "core/wood/focus.h"
#include "core/wood/fused/surface.h"

namespace tw {

struct Weave {
    float edge;      // Around the trunk at its foot, in metres. Faces grow with height,
    float doubling;  // and are twice as large this far up.
    float stretch;   // How much longer than wide they are.
    int least_sides;
    int least_cut_sides;  // Of a limb that is sawn or broken, whose end needs more.
    float collar;
    bool is_full_detail;  // Faces shrink to fit sharp bends and scars.
    bool joins_limbs;
    BarkLayout layout;
    const Focus* focus;    // It may be null.
    float pixels_an_edge;  // In that.

    float edge_at(const Section& section) const;
};

// If it is stopped, the surface is incomplete.
WoodSurface weave_limbs(std::span<const Limb> limbs, const Weave& weave,
                        const std::stop_token& stop);

}  // namespace tw
