// Twigs that a LOD has no tubes for, as flat strips of a triangle or a few. They need no alpha.
#pragma once

#include "core/lod/coarse_bark.h"

namespace tw {

class Slivers {
public:
    // Of the stems that `bark` leaves out. As `bareness` nears 1, those that are kept are spread
    // evenly and widened to stand for the rest, as in Cook et al. 2007.
    Slivers(const Tree& tree, const CoarseBark& bark, std::size_t budget, float bareness);

    // Has the most important follow their bends more closely, with what is left of the budget.
    void refine(std::size_t budget);

    std::size_t triangle_count() const { return triangles_; }
    std::vector<Part> parts() const;

private:
    struct Sliver {
        std::uint32_t stem;
        int pieces;
        float worth;
        float priority;
        float widening = 1;
    };

    const Tree& tree_;
    std::vector<Sliver> slivers_;
    std::size_t triangles_ = 0;
};

}  // namespace tw
