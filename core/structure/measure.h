// The figures that describe a skeleton to people.
#pragma once

#include <vector>

#include "core/structure/skeleton.h"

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

}  // namespace tw
