// The lean of a tree, and the curves that its branches follow along their parents.
#pragma once

#include "core/document/direction.h"
#include "core/structure/skeleton.h"

namespace tw {

void lean(const Skeleton& in, const Direction& direction, Skeleton& out);

bool has_curves(const Direction& direction);
void follow_curves(const Skeleton& in, const Direction& direction, Skeleton& out);

}  // namespace tw
