// Finds the leaves in a scan: on a plain ground, several to a sheet, or lying sideways.
#pragma once

#include "core/document/looks.h"
#include "core/files/images/scans.h"

namespace tw {

// An image that is not cut out gets its alpha from a plain ground, if it has one. The texture of a
// mesh may be plain at its edges by design, so `only_white` leaves any other colour alone.
Image without_ground(Image image, bool only_white);

// With the end of its stalk at the middle of its bottom edge. A silhouette loses its stalk, and is
// cropped to its blade.
Scan stood_on_stalk(Scan leaf, StalkSide side, bool outline_only = false);

// The separate leaves of a sheet, each cropped. Any other picture comes back whole.
std::vector<Scan> leaves_of_sheet(const Scan& sheet);

}  // namespace tw
