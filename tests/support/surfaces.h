// Checks of a mesh as a closed surface.
#pragma once

#include "core/base/geometry/mesh.h"

namespace tw::test {

// The directed edges that are not met by exactly one going the other way. Vertices at the same
// place count as one.
std::size_t unsound_edges(const Mesh& mesh);

// Negative if it is inside out.
double volume_of(const Mesh& mesh);

}  // namespace tw::test
