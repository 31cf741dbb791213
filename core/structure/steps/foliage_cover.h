// How much of each cell of a crown a tree's foliage will hide, before that foliage is made.
#pragma once

#include "core/document/document.h"
#include "core/structure/steps/crown_grid.h"

namespace tw {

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
