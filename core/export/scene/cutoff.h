// The alpha cutoff at which foliage keeps its cover under an engine's plain mipmaps.
#pragma once

#include "core/base/geometry/flat_part.h"

namespace tw {

// For a tree `height` metres tall, seen from 100 to 400 pixels high.
double cutoff_for(const Part& part, const Image& image, float height);

}  // namespace tw
