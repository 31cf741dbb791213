#include "core/base/raster/scan.h"

namespace tw {
namespace {

// A triangle's long edge, and the two that meet at its middle corner.
struct Edges {
    Vec2 bottom;
    Vec2 middle;
    Vec3 slopes;  // Of the long edge, the lower and the upper, as x for each y.
    int first_row;
    int end_row;
};

// The first pixel whose centre is not before `place`, or one past the last.
int pixel_from(float place, int side) {
    const auto size = static_cast<float>(side);
    return side - static_cast<int>(size - std::min(std::max(0.F, place), size));
}

Edges edges_of(const ScreenTriangle& triangle, int side) {
    const auto lower = [](const Vec3& one, const Vec3& other) {
        return choose(one.y > other.y, other, one);
    };
    const auto upper = [](const Vec3& one, const Vec3& other) {
        return choose(one.y > other.y, one, other);
    };
    const Vec3 low = lower(triangle.a, triangle.b);
    const Vec3 high = upper(triangle.a, triangle.b);
    const Vec3 a = lower(low, lower(high, triangle.c));
    const Vec3 b = upper(low, lower(high, triangle.c));
    const Vec3 c = upper(high, triangle.c);
    const auto slope = [](const Vec3& from, const Vec3& to) {
        return (to.x - from.x) / std::max(to.y - from.y, 1e-12F);
    };
    return {{a.x, a.y},
            {b.x, b.y},
            {slope(a, c), slope(a, b), slope(b, c)},
            pixel_from(a.y, side),
            pixel_from(c.y, side)};
}

Gradients gradients_of(const ScreenTriangle& triangle) {
    const Vec3 ab = triangle.b - triangle.a;
    const Vec3 ac = triangle.c - triangle.a;
    const float per_area = 1 / (ab.x * ac.y - ab.y * ac.x);
    const Vec2 to_b = Vec2(ac.y, -ac.x) * per_area;
    const Vec2 to_c = Vec2(-ab.y, ab.x) * per_area;
    return {{triangle.a.x, triangle.a.y, triangle.a.z},
            {to_b.x, to_b.y},
            {to_c.x, to_c.y},
            to_b * ab.z + to_c * ac.z};
}

PixelRun run_in_row(const Edges& edges, int y, int side, int lane) {
    const auto level = static_cast<float>(y);
    const float on_long = edges.bottom.x + (level - edges.bottom.y) * edges.slopes.x;
    const float on_lower = edges.bottom.x + (level - edges.bottom.y) * edges.slopes.y;
    const float on_upper = edges.middle.x + (level - edges.middle.y) * edges.slopes.z;
    const float on_short = level < edges.middle.y ? on_lower : on_upper;
    const int end = pixel_from(std::max(on_long, on_short), side);
    return {y, pixel_from(std::min(on_long, on_short), side), y < edges.end_row ? end : 0, lane};
}

std::size_t scan_in_lanes(const Lanes<ScreenTriangle>& triangles, std::size_t count, int side,
                          Lanes<Gradients>& gradients, PixelRun* runs) {
    Lanes<Edges> edges;
    for_each_lane([&](std::size_t lane) __attribute__((always_inline)) {
        const ScreenTriangle triangle = triangles[lane];
        edges.set(lane, edges_of(triangle, side));
        gradients.set(lane, gradients_of(triangle));
    });
    int rows = 0;
    for (std::size_t lane = 0; lane < count; ++lane)
        rows = std::max(rows, edges[lane].end_row - edges[lane].first_row);
    std::size_t found = 0;
    for (int row = 0; row < rows; ++row) {
        Lanes<PixelRun> own;
        for_each_lane([&](std::size_t lane) {
            own.set(lane, run_in_row(edges[lane], edges[lane].first_row + row, side,
                                     static_cast<int>(lane)));
        });
        Lanes<PixelRun>::Rows listed;
        own.store(listed);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const auto run = std::bit_cast<PixelRun>(listed[lane]);
            runs[found] = run;
            found += run.begin < run.end ? 1 : 0;
        }
    }
    return found;
}

}  // namespace

std::span<const PixelRun> Scanner::scan(const Lanes<ScreenTriangle>& triangles, std::size_t count,
                                        Lanes<Gradients>& gradients) {
    return {runs_.data(),
            vectorised<scan_in_lanes>(triangles, count, side_, gradients, runs_.data())};
}

}  // namespace tw
