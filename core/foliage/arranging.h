// The placements of a layer on the stalk that carries it.
#pragma once

#include "core/foliage/seat.h"

namespace tw {

// `right` is that of the stalk's own seat.
std::vector<Seat> seats_on(const Skeleton& stalk, Vec3 right, const LayerSpec& layer);

}  // namespace tw
