// Finds the tree in a cut-out photograph or a sketch.
#pragma once

#include "core/base/image/mask.h"
#include "core/base/result.h"

namespace tw {

// A shape on a grid. Its places are in the tree's heights, from the tree's foot.
struct Tracing {
    Mask mask;
    Vec2 corner{0};  // The grid's lower left.
    float cell = 1;
    // Where the corners of the whole picture fall.
    Vec2 picture_lower{0};
    Vec2 picture_upper{0};

    Vec2 middle_of(int x, int y) const { return corner + (Vec2(x, y) + 0.5F) * cell; }
};

// The error says why there is no outline.
Result<Tracing> trace_tree(const Image& picture);

// Cells of one row.
struct CellRun {
    int y;
    int from;
    int to;  // One past the last.

    int width() const { return to - from; }
    float middle() const { return static_cast<float>(from + to) / 2; }
};

// The rows of the trunk, from the shape's lowest up to the crown. None if it shows no trunk.
std::vector<CellRun> find_trunk(const Mask& mask);

}  // namespace tw
