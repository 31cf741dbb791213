// The placements of a layer in a head: florets are packed onto its surface, and their pedicels run
// back to the stalk, as Owens and others (2016) have it.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/seat.h"

namespace tw {

void add_head_seats(const BearingStem& axis, const LayerSpec& layer, std::vector<Seat>& seats);

// Around the far edge of a blade or pad, or on the shoulder of a body that is as deep as it is
// wide.
std::vector<Seat> seats_on_rim(const OrganPose& carrier, const LayerSpec& host,
                               const LayerSpec& layer);

}  // namespace tw
