// Checks of a mesh as a closed surface.
#pragma once

#include "core/base/geometry/part.h"

namespace tw::test {

// The directed edges that are not met by exactly one going the other way. Vertices at the same
// place count as one.
std::size_t unsound_edges(const Mesh& mesh);

// All that have no placements, as one.
Mesh wood_of(std::span<const Part> parts);

// Negative if it is inside out.
double volume_of(const Mesh& mesh);

}  // namespace tw::test
