// How much of the view a LOD covers, place by place.
#pragma once

#include <span>
#include <vector>

#include "core/tree/geometry.h"
#include "core/tree/tree.h"

namespace tw {

// The covered share of each of 64 x 64 cells, from each of several sides and from above.
struct Silhouette {
    static constexpr std::array kAzimuths{35.F, 80.F, 125.F, 170.F};

    std::vector<float> sides;
    std::vector<float> top;
};

// A sparse one is three times as quick. Its whole cover is right, but each cell's is rough.
enum class Sampling { fine, sparse };

Silhouette silhouette_of(const Tree& tree, std::span<const Part> parts,
                         Sampling sampling = Sampling::fine);
// Each side sees the billboards that the renderer would show there.
Silhouette silhouette_of(const Tree& tree, const Billboards& billboards);

// Overlap is the sum of each cell's lesser cover over that of its greater.
SilhouetteMatch match_of(std::span<const float> coarse, std::span<const float> full);

}  // namespace tw
