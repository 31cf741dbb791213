// Plants each trunk in the ground, and gives it surface roots and prop roots.
#pragma once

#include "core/document/wood.h"
#include "core/structure/environment/surfaces.h"
#include "core/structure/skeleton.h"

namespace tw {

// A trunk gains a node below the ground, at a negative arc.
void add_roots(const Skeleton& in, const Wood& wood, const Surfaces& set, Skeleton& out);

// Raises or lowers each trunk of a grove to the ground under it.
void seat_trunks(const Skeleton& in, const Surfaces& set, Skeleton& out);

// A trunk's radius just above its flare.
float bole_radius(std::span<const Node> trunk);

}  // namespace tw
