// The one closed surface of a tree's thick wood, as quads and a few triangles that share points.
#pragma once

#include "core/wood/fused/limb.h"

namespace tw {

struct WoodPoint {
    Vec3 position;
    float radius;  // Of the wood there.
    float deadness;
    Anchor anchor;
    int limb;
    float sunk = 0;  // How far it lies in a flute, as a share of the radius.
};

struct WoodCorner {
    std::uint32_t point;
    Vec2 place;  // On the chart's limb, with no step in its turn. On an end, in metres across it.
    float host_share = 0;  // How far the bark there is the host's: 1 at the rim of a union.
};

struct WoodFace {
    std::array<WoodCorner, 4> corners;  // Counter-clockwise from outside.
    int count;                          // 0 once it has been cut away.
    int host = -1;                      // The limb that it blends into.

    std::span<const WoodCorner> used() const { return std::span(corners).first(count); }
};

// A run of faces that has one rectangle of the texture.
struct WoodChart {
    int limb;
    bool is_end;
    float texel;          // The size that its texels should have, beside those of the others.
    float circumference;  // The metres in one turn. 1 on an end.
    std::size_t first_face;
    std::size_t end_face;
    Box bounds;
};

struct WoodSurface {
    std::vector<WoodPoint> points;
    std::vector<WoodFace> faces;
    std::vector<WoodChart> charts;
    int loose_limbs = 0;  // Those that could not be joined, and are closed tubes.

    std::span<const WoodFace> faces_of(const WoodChart& chart) const {
        return std::span(faces).subspan(chart.first_face, chart.end_face - chart.first_face);
    }
    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const WoodFace& face : faces) count += std::max(face.count - 2, 0);
        return count;
    }
};

// Corners in order of their turns, which rise by less than 1 from the first to the last.
using WoodRing = std::vector<WoodCorner>;

}  // namespace tw
