// Paints the one texture of a fused surface, chart by chart.
#pragma once

#include <stop_token>

#include "core/wood/fused/bark_brush.h"
#include "core/wood/fused/chart_layout.h"

namespace tw {

struct WoodMaps {
    Image colour;
    Image normal;               // With roughness as its alpha.
    Image height;               // At half the size. Mid-grey is the smooth surface.
    std::vector<float> relief;  // By point: how far the bark stands above it, in metres.
};

struct WoodCanvas {
    const WoodSurface& surface;
    std::span<const Vec3> normals;  // By point.
    std::span<const Limb> limbs;
    std::span<const Scar> scars;
    const ChartLayout& layout;
    float deepest;  // In metres: what the height map's black and white stand for.
};

WoodMaps paint_wood(const WoodCanvas& canvas, const BarkBrush& brush, Colour background,
                    const std::stop_token& stop);

}  // namespace tw
