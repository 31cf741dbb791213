// The stems' centre lines alone, which share a point wherever two stems meet.
#pragma once

#include <vector>

#include "core/structure/skeleton.h"

namespace tw {

struct CentreLines {
    std::vector<Vec3> points;
    std::vector<std::array<std::size_t, 2>> edges;
};

// Each stem's line passes through its nodes and through the feet of its children.
CentreLines centre_lines_of(const Skeleton& tree);

}  // namespace tw
