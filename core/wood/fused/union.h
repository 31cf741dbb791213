// Fills the gap between a socket's rim and its limb: with a collar below, a ridge in the crotch,
// and grain that flows from the one into the other.
#pragma once

#include "core/wood/fused/rings.h"
#include "core/wood/fused/socket.h"

namespace tw {

struct UnionForm {
    float edge;  // Both in metres: around the limb, and along it.
    float step;
    float collar;
    bool takes_grain;
    std::span<const Limb> limbs;
};

// It leaves the layer's ring where the socket's columns start.
void grow_union(const OpenSocket& socket, const UnionForm& form, RingLayer& layer);

}  // namespace tw
