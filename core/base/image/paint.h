// Fills a grid in parallel.
#pragma once

#include "core/base/image/image.h"
#include "core/base/jobs.h"

namespace tw {

// Calls `visit(x, y)` once for every cell, from several threads.
template <class T, class Visit>
void for_each_cell(const Grid<T>& grid, Visit visit) {
    for_each_chunk(grid.height, 16, [&](Chunk rows) {
        for (auto y = static_cast<int>(rows.begin); y < static_cast<int>(rows.end); ++y) {
            for (int x = 0; x < grid.width; ++x) visit(x, y);
        }
    });
}

template <class Shade>
auto paint(int width, int height, Shade shade) {
    Grid<decltype(shade(0, 0))> grid(width, height);
    for_each_cell(grid, [&](int x, int y) { grid.at(x, y) = shade(x, y); });
    return grid;
}

// The same picture in each quarter of one twice as large.
inline Image quartered(const Image& one) {
    return paint(2 * one.width, 2 * one.height,
                 [&](int x, int y) { return one.at(x % one.width, y % one.height); });
}

}  // namespace tw
