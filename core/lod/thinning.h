// Fewer and wider blades, for foliage that cards cannot follow: grass, fans and spines.
#pragma once

#include "core/geometry/part.h"

namespace tw {

// `organs` are placed parts. What is kept covers about as much, unless that would make it more
// than `most_widening` times as wide.
std::vector<Part> thinned(std::span<const Part> organs, std::size_t budget, float most_widening);

}  // namespace tw
