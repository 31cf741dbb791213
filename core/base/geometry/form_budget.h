// Chooses the forms of a tree's organs to suit a count of triangles.
#pragma once

#include "core/base/geometry/part.h"

namespace tw {

// The heaviest organs take lighter forms, as far as `last`, until the parts have no more than
// `budget`. Those that wear the same material change together, so that variants match. Returns
// whether they fit.
bool fit_forms(std::span<Part> parts, std::size_t budget, Forms::Index last = Forms::kLightest);

// Through the whole list, so that a stalk and its fruit keep the same copies.
Buffer<Placement> evenly_chosen(std::span<const Placement> all, std::size_t count);

// Leaves out as many of the flowers and fruit in their last resort as the budget calls for.
void thin_to_budget(std::span<Part> parts, std::size_t budget);

// Gives parts finer forms again, for as long as that fits. The last may be split to fit.
void spend_on_forms(std::vector<Part>& parts, std::size_t budget);

}  // namespace tw
