// The leaves and lengths of stem that a LOD has no triangles for, and that go on its cards.
#pragma once

#include <vector>

#include "core/lod/coarse_bark.h"
#include "core/lod/tile.h"

namespace tw {

// Roughly a capsule.
struct CardElement {
    Vec3 centre;
    Vec3 half_length;
    float radius;
    float area;      // That it covers, on average over directions.
    float openness;  // Of the crown around it.
    Anchor anchor;
    std::uint32_t index;       // Its placement, or its first node.
    std::uint32_t node_steps;  // To its last node; 0 on an organ.
    std::uint32_t part = 0;    // Of the full tree, if it is an organ.

    bool is_organ() const { return node_steps == 0; }
};

// Leaves come first, if `with_leaves`.
std::vector<CardElement> card_elements_of(const Tree& tree, const CoarseBark& bark,
                                          bool with_leaves);

class ElementPainter {
public:
    explicit ElementPainter(const Tree& tree);
    void paint(const CardElement& element, Tile& tile) const;

private:
    const Tree& tree_;
    std::vector<FlatPart> parts_;
    float least_radius_;
    Vec3 old_bark_;
    Vec3 dead_wood_;
    Vec3 twig_bark_;
};

}  // namespace tw
