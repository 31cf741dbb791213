// The stems of ivy that climbs the wood, and of lianas that hang from it.
#pragma once

#include "core/document/layers.h"
#include "core/structure/skeleton.h"

namespace tw {

// A climbing vine is a fork of the stem that it lies on and has its arcs, so the wind moves the
// two as one.
void add_vines(const Skeleton& in, std::span<const Layer> layers, Skeleton& out);

// All that decides them, for telling when they must be grown again.
std::vector<std::tuple<int, Bearer, int, int, float, float>> vine_settings(
    std::span<const Layer> layers);

}  // namespace tw
