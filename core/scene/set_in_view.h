// Whether a picture shows a tree's set, and where.
#pragma once

#include "core/scene/composition.h"

namespace tw {

// Only a lone tree that stands where it was designed has its set. Otherwise this is null.
const Tree* tree_in_its_set(const Composition& composition);

// How far that tree has been raised or lowered.
Vec3 lift_of(const Composition& composition);

// As much of the set as may shade the tree, or be shaded by it. It may be empty.
Box scenery_bounds(const Composition& composition);

}  // namespace tw
