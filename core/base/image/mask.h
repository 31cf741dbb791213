// Pictures of one bit, and what can be done to the shapes in them.
#pragma once

#include "core/base/image/image.h"

namespace tw {

using Mask = Grid<std::uint8_t>;

template <class T, class Test>
Mask mask_where(const Grid<T>& grid, Test test) {
    Mask mask(grid.width, grid.height);
    std::ranges::transform(grid.cells, mask.cells.begin(), test);
    return mask;
}

inline std::ptrdiff_t area_of(const Mask& mask) {
    return std::ranges::count(mask.cells, 1);
}

// In cells from the shape's edge, and negative inside.
Grid<float> signed_distances(const Mask& mask);

// A negative number of cells shrinks it.
Mask dilated(const Mask& mask, float cells);

// With all that cannot be reached from the edges.
Mask with_holes_filled(const Mask& mask);

// In cells, with the upper corner one past the last.
Box extent_of(const Mask& mask);

// Whether the shape all but fills its extent.
bool is_rectangle(const Mask& mask);

// The indices of the cells of each connected piece.
std::vector<std::vector<int>> pieces_of(Mask mask);

// Without the pieces that are less than this share of the largest.
Mask without_specks(Mask mask, float share);

}  // namespace tw
