// Puts what is near first, so that the depth test spares the shading of all that it hides.
#pragma once

#include "render/batches.h"

namespace tw {

// The same trees in more batches. The nearest have their foliage sorted too.
std::vector<Batch> nearest_first(std::span<const Batch> batches, Vec3 eye);

}  // namespace tw
