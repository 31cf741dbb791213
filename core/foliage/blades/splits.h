// Where a big leaf parts between its veins. Its picture and its mesh both follow this.
#pragma once

#include "core/foliage/blades/leaf_texel.h"

namespace tw {

// The wind tears a leaf of many fine veins. One with few grows slots between them.
inline bool tears(const LeafLook& look) {
    constexpr int kFewVeins = 16;
    return look.venation == VeinPattern::feathered &&
           (look.side_veins == 0 || look.side_veins > kFewVeins);
}

// How far up the picture the side vein is that leaves the midrib at `start`, when it is `out` of
// the way to the picture's side. All three are from 0 to 1.
inline float along_side_vein(const LeafLook& look, float start, float out) {
    const float sweep = tears(look) ? 0.8F : 1.5F;
    return start + out * sweep * start * (1 - start) * (start - 0.35F) * (start < 0.35F ? 1.8F : 1);
}

// The starts of the veins that it parts along, in order, on one side of the blade in this cell.
std::vector<float> splits_of(const LeafLook& look, int cell, bool is_right);

// Cuts its splits and holes.
void tear(const LeafLook& look, int cell, LeafMask& mask);

}  // namespace tw
