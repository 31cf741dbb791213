// The figures that describe a skeleton to people.
#pragma once

#include <vector>

#include "core/skeleton/skeleton.h"

namespace tw {

struct LevelFigures {
    std::size_t stems = 0;
    double length = 0;
};

struct Figures {
    float height = 0;
    float crown_width = 0;  // The mean of the two horizontal extents.
    std::vector<LevelFigures> levels;
};

Figures measure(const Skeleton& tree);

// The radius that about `count` stems start above; 0 if the tree has no more than that.
float radius_of_nth_thickest(const Skeleton& tree, std::size_t count);

}  // namespace tw
