// How much of each cell of a crown a tree's foliage will hide, before that foliage is made.
#pragma once

#include "core/document/document.h"
#include "core/structure/buds/placing.h"
#include "core/structure/steps/crown_grid.h"

namespace tw {

// All that the wood needs to know of a layer that is its canopy. It comes from the layer's
// description, as the layer itself is made later and changes with the season.
struct CanopyLayer {
    BudRule rule;
    bool is_plain;  // Its leaves have the generator's size, times the two below.
    float organ_length;
    float organ_width;
    float area;  // What one copy hides.

    bool operator==(const CanopyLayer&) const = default;
};
std::vector<CanopyLayer> canopy_of(Layers layers);

// What a piece of foliage hides, on average over directions.
struct Cover {
    std::uint32_t cell;
    std::uint32_t stem;
    float area;
};

// Of the stems from `first` on.
Buffer<Cover> foliage_cover(const Skeleton& tree, const Document& document,
                            const Environment& around, const CrownGrid& grid, std::size_t first);

// A tree with no foliage is filled as if each twig hid some of its cell.
Buffer<Cover> twig_cover(const Skeleton& tree, const CrownGrid& grid);

// `areas` has one for each cell.
void add_areas(std::span<const Cover> covers, std::span<float> areas);

// How far foliage stands out from the wood that bears it.
float foliage_reach(const Document& document, const Skeleton& tree);

}  // namespace tw
