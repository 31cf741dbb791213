// Fills rows and grids with code that runs in lanes, and so never branches or calls.
#pragma once

#include <span>

#include "core/base/image/paint.h"
#include "core/base/lanes.h"

namespace tw {

template <class T, class Make>
void fill_row(std::span<T> row, Make make) {
    for (std::size_t first = 0; first < row.size(); first += kLanes) {
        Lanes<T> some;
        for_each_lane([&](std::size_t lane) __attribute__((flatten)) {
            some.set(lane, make(static_cast<int>(first) + static_cast<int>(lane)));
        });
        for (std::size_t lane = 0; lane < std::min(kLanes, row.size() - first); ++lane)
            row[first + lane] = some[lane];
    }
}

// `make(x)` is also called for up to a lane's worth past the end.
template <class T, class Make>
void fill_in_lanes(std::span<T> row, Make make) {
    vectorised<fill_row<T, Make>>(row, make);
}

// Calls `visit(y)` once for every row, from several threads.
template <class Visit>
void for_each_row(int height, Visit visit) {
    for_each_chunk(height, 16, [&](Chunk rows) {
        for (auto y = static_cast<int>(rows.begin); y < static_cast<int>(rows.end); ++y) visit(y);
    });
}

// `shade(uv)` is given the middle of each cell.
template <class Shade>
auto paint_in_lanes(glm::ivec2 size, Shade shade) {
    Grid<decltype(shade(Vec2()))> grid(size.x, size.y);
    for_each_row(size.y, [&](int y) {
        fill_in_lanes(std::span(&grid.at(0, y), size.x), [=](int x) __attribute__((flatten)) {
            return shade((Vec2(x, y) + 0.5F) / Vec2(size));
        });
    });
    return grid;
}

template <class Shade>
auto paint_in_lanes(int side, Shade shade) {
    return paint_in_lanes(glm::ivec2(side), shade);
}

}  // namespace tw
