// The leaves and lengths of stem that a level has no triangles for, and that go on its cards.
#pragma once

#include <vector>

#include "core/lod/coarse_bark.h"
#include "core/lod/tile.h"

namespace tw {

// Roughly a capsule.
struct Scrap {
    Vec3 centre;
    Vec3 half_length;
    float radius;
    float area;      // That it covers, on average over directions.
    float openness;  // Of the crown around it.
    Anchor anchor;
    std::uint32_t index;       // Its leaf, or its first node.
    std::uint32_t node_steps;  // To its last node; 0 on a leaf.
};

// Leaves come first, if `with_leaves`.
std::vector<Scrap> scraps_of(const Tree& tree, const CoarseBark& bark, bool with_leaves);

class ScrapPainter {
public:
    explicit ScrapPainter(const Tree& tree);
    void paint(const Scrap& scrap, Tile& tile) const;

private:
    const Tree& tree_;
    FlatCall leaves_;
    float least_radius_;
    Vec3 old_bark_;
    Vec3 twig_bark_;
};

}  // namespace tw
