// Chooses the forms of a tree's organs to suit a count of triangles.
#pragma once

#include "core/geometry/part.h"

namespace tw {

// The heaviest organs take lighter forms until the parts have no more than `budget`, or none has a
// lighter one left. Those that wear the same material change together, so that variants match.
void fit_forms(std::span<Part> parts, std::size_t budget);

// Gives parts finer forms again, for as long as that fits. The last may be split to fit.
void spend_on_forms(std::vector<Part>& parts, std::size_t budget);

}  // namespace tw
