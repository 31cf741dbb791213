// Packs a surface's charts into one square texture.
#pragma once

#include "core/wood/fused/surface.h"

namespace tw {

struct ChartPlace {
    glm::ivec2 corner{0};  // Both in texels, with the padding.
    glm::ivec2 size{0};
    Vec2 origin{0};  // The texel at which a corner's place is 0.
    Vec2 scale{0};   // The texels in one unit of its place.

    Vec2 texel_of(Vec2 place) const { return origin + place * scale; }
};

struct ChartLayout {
    int side;  // Larger than was asked for only if the charts' padding alone would not fit.
    std::vector<ChartPlace> places;
};

ChartLayout lay_out_charts(const WoodSurface& surface, int side);

}  // namespace tw
