// Suits a layer that has just been added to the plant that it is on.
#pragma once

#include "core/document/document.h"
#include "core/structure/skeleton.h"

namespace tw {

// What was made for a few stems would bury a plant that has thousands, so it is thinned. If the
// layer is not at its best, the season moves to when it is.
Document with_layer_in_view(Document document, int layer, const Skeleton& plant);

}  // namespace tw
