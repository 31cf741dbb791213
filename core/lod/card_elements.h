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
    std::uint32_t part = 0;    // Of the organs, if it is one.

    bool is_organ() const { return node_steps == 0; }
};

// The full tree's leaves, shoots and fruit. Those that are too large for one card, such as fronds,
// are cut into several parts.
std::vector<Part> organs_for_cards(const Tree& tree);

// The organs come first.
std::vector<CardElement> card_elements_of(const Tree& tree, const CoarseBark& bark,
                                          std::span<const Part> organs);

class ElementPainter {
public:
    ElementPainter(const Tree& tree, std::span<const Part> organs);
    void paint(const CardElement& element, Tile& tile) const;

private:
    const Tree& tree_;
    std::span<const Part> organs_;
    std::vector<FlatPart> parts_;
    float least_radius_;
    Vec3 old_bark_;
    Vec3 dead_wood_;
    Vec3 twig_bark_;
};

}  // namespace tw
