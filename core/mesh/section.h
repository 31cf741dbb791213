// A tube's cross-section, and the triangles that join its rings.
#pragma once

#include <vector>

#include "core/skeleton/skeleton.h"

namespace tw {

// One corner of a cross-section of unit radius, in the ring's own plane.
struct Spoke {
    Vec2 point;
    Vec2 normal;
    float fraction;  // Of the way around.
};

struct Section {
    // The last repeats the first, to the bit, so the seam cannot crack.
    std::vector<Spoke> spokes;
    // Counted from a ring's first vertex: the triangles to the next ring, and to a closing point.
    // The first cap's are counted from the tube's first vertex.
    std::vector<std::uint32_t> band;
    std::vector<std::uint32_t> first_cap;
    std::vector<std::uint32_t> last_cap;
};

// Round ones are made once for all. A lobed one is made in `spare`.
const Section& section_of(const Stem& stem, int sides, Section& spare);

}  // namespace tw
