// Grows the ivy that climbs a tree's wood, and the lianas that hang from it.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// For each layer whose vines grip. The wood becomes one of the things that the tree touches.
Result<> add_vines_on_wood(const Document& document, const Environment& around, Skeleton& tree);

}  // namespace tw
