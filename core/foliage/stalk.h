// Grows a layer's stalk and its side shoots, as a small skeleton.
#pragma once

#include "core/foliage/seat.h"

namespace tw {

// The first stem starts at the seat. A layer with no stalk gets one that is too short to see, so
// that other layers can still be arranged around it.
Skeleton grow_stalk(const LayerSpec& layer, const Seat& seat);

// No fewer than grow_stalk() gives.
int most_stems_of(const Stalk& stalk);

}  // namespace tw
