// Closes a limb: at its foot, and at a tip that is whole, sawn or broken.
#pragma once

#include "core/wood/fused/rings.h"

namespace tw {

// Each starts from the layer's latest ring. The first leaves that as it was.
void close_foot(RingLayer& layer);
void close_tip(RingLayer& layer, float edge);

}  // namespace tw
