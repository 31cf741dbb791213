#include "core/wood/fused/chart_layout.h"

#include <stb_rect_pack.h>

#include <set>

namespace tw {
namespace {

constexpr int kPadding = 3;

bool pack_charts(std::vector<stbrp_rect>& rectangles, int side) {
    stbrp_context context;
    std::vector<stbrp_node> nodes(side);
    stbrp_init_target(&context, side, side, nodes.data(), side);
    return stbrp_pack_rects(&context, rectangles.data(), static_cast<int>(rectangles.size())) != 0;
}

// The packer sorts with qsort, which leaves rectangles of one size in another order on each system.
void settle_ties(std::vector<stbrp_rect>& rectangles) {
    std::multiset<std::array<int, 4>> places;
    for (const stbrp_rect& own : rectangles) places.insert({own.w, own.h, own.x, own.y});
    for (stbrp_rect& own : rectangles) {
        const std::array<int, 4> place =
            places.extract(places.lower_bound({own.w, own.h, 0, 0})).value();
        own.x = static_cast<stbrp_coord>(place[2]);
        own.y = static_cast<stbrp_coord>(place[3]);
    }
}

}  // namespace

ChartLayout lay_out_charts(const WoodSurface& surface, int side) {
    constexpr float kFirstFill = 0.95F;
    constexpr float kShrink = 0.98F;
    std::vector<Box> extents;
    std::vector<Vec2> densities;
    float area = 1e-20F;
    float longest = 1e-10F;
    for (const WoodChart& chart : surface.charts) {
        Box& extent = extents.emplace_back();
        for (const WoodFace& face : surface.faces_of(chart)) {
            for (const WoodCorner& corner : face.used()) extent.add(Vec3(corner.place, 0));
        }
        if (extent.empty()) extent.add(Vec3(0));
        const Vec2 size = Vec2(extent.size()) *
                          densities.emplace_back(Vec2(chart.circumference, 1) / chart.texel);
        area += size.x * size.y;
        longest = std::max({longest, size.x, size.y});
    }
    while (surface.charts.size() * (4 * kPadding) * (4 * kPadding) >
           static_cast<std::size_t>(side) * side)
        side *= 2;

    float zoom = static_cast<float>(side) * std::min(std::sqrt(kFirstFill / area), 1 / longest);
    std::vector<stbrp_rect> rectangles(extents.size());
    for (bool fits = false; !fits; fits = pack_charts(rectangles, side)) {
        zoom *= kShrink;
        for (std::size_t i = 0; i < extents.size(); ++i) {
            const glm::ivec2 size =
                glm::ivec2(Vec2(extents[i].size()) * densities[i] * zoom) + 1 + 2 * kPadding;
            rectangles[i] = {.w = static_cast<stbrp_coord>(size.x),
                             .h = static_cast<stbrp_coord>(size.y)};
        }
    }
    settle_ties(rectangles);
    ChartLayout layout{side};
    for (std::size_t i = 0; i < extents.size(); ++i) {
        const glm::ivec2 corner(rectangles[i].x, rectangles[i].y);
        const Vec2 scale = densities[i] * zoom;
        layout.places.push_back({corner,
                                 {rectangles[i].w, rectangles[i].h},
                                 Vec2(corner + kPadding) - Vec2(extents[i].lower) * scale,
                                 scale});
    }
    return layout;
}

}  // namespace tw
