// Finds the shapes whose unit, up axis or place would make nonsense of a tree.
#pragma once

#include "core/base/result.h"
#include "core/structure/environment/environment.h"

namespace tw {

// Such as "shapes.0: wall.obj is 4 by 3 by 0.2 m, with its middle at 0, 1.5, 2".
std::string describe_shape(const Environment& around, std::size_t index);

// How its size, up axis and place are set, with any likely unit.
std::string remedies_for(const Environment& around, std::size_t index);

struct Misfit {
    std::size_t shape;
    std::string message;  // With the remedy.
};

// `around` must have the tree's own height.
std::vector<Misfit> misfits_of(const Environment& around);

}  // namespace tw
