// The ivy and lianas of trees that were stored in format 2, which must keep their stems. Frozen.
#pragma once

#include "core/document/layers.h"
#include "core/structure/skeleton.h"

namespace tw {

// A climbing vine is a fork of the stem that it lies on and has its arcs, so the wind moves the
// two as one.
void add_format_2_vines(const Skeleton& in, std::span<const Layer> layers, Skeleton& out);

}  // namespace tw
