// Turns flowers and their heads on their stalks until they clear one another, and leaves until they
// clear the flowers. A mass of blossom or of leaves is left as it is.
#pragma once

#include <span>
#include <vector>

#include "core/base/geometry/placement.h"

namespace tw {

// `head` is where the flowers lie in a copy of size 1. Returns the room that each then has.
std::vector<Sphere> turn_heads_apart(const Box& head, std::span<Placement> copies);

// `leaves` is likewise.
void turn_from_heads(std::vector<Sphere> heads, const Box& leaves, std::span<Placement> copies);

}  // namespace tw
