// Pixels in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/colour.h"

namespace tw {

// Rows run from the bottom up, as texture coordinates do.
template <class T>
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<T> cells;

    Grid() = default;
    Grid(int columns, int rows, T fill = {})
        : width(columns), height(rows), cells(static_cast<std::size_t>(columns) * rows, fill) {}

    T& at(int x, int y) { return cells[static_cast<std::size_t>(y) * width + x]; }
    const T& at(int x, int y) const { return cells[static_cast<std::size_t>(y) * width + x]; }
    const T& clamped(int x, int y) const {
        return at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
    }
    // For coordinates at most one size outside.
    const T& wrapped(int x, int y) const { return at((x + width) % width, (y + height) % height); }

    Vec2 uv_of(int x, int y) const { return (Vec2(x, y) + 0.5F) / Vec2(width, height); }
    const T& nearest(Vec2 uv) const {
        return clamped(static_cast<int>(uv.x * static_cast<float>(width)),
                       static_cast<int>(uv.y * static_cast<float>(height)));
    }

    bool operator==(const Grid&) const = default;
};

// Between the four nearest cells of a grid that repeats. `read` makes a number of a cell.
template <class T, class Read>
float bilinear(const Grid<T>& grid, Vec2 uv, Read read) {
    const Vec2 place = glm::fract(uv) * Vec2(grid.width, grid.height) + 0.5F;
    const glm::ivec2 after(place);
    const Vec2 t = place - Vec2(after);
    const int left = (after.x == 0 ? grid.width : after.x) - 1;
    const int right = after.x >= grid.width ? 0 : after.x;
    const auto row = [&](int y) {
        return mix(read(grid.at(left, y)), read(grid.at(right, y)), t.x);
    };
    return mix(row((after.y == 0 ? grid.height : after.y) - 1),
               row(after.y >= grid.height ? 0 : after.y), t.y);
}

// Alpha is straight, not premultiplied.
struct Pixel {
    Colour colour;
    std::uint8_t alpha = 0;

    bool operator==(const Pixel&) const = default;
};
static_assert(sizeof(Pixel) == 4);

using Image = Grid<Pixel>;

// A format that stores linear light is converted to sRGB only if it holds colours.
enum class PixelMeaning : std::uint8_t { colour, data };

inline Image opaque(Image image) {
    for (Pixel& pixel : image.cells) pixel.alpha = 255;
    return image;
}

inline std::uint8_t to_byte(float unit) {
    return static_cast<std::uint8_t>(round_to_int(saturate(unit) * 255));
}

inline float to_unit(std::uint8_t byte) {
    return static_cast<float>(byte) * (1.F / 255);
}

inline Colour encode_normal(Vec3 normal) {
    return {to_byte(normal.x / 2 + 0.5F), to_byte(normal.y / 2 + 0.5F),
            to_byte(normal.z / 2 + 0.5F)};
}

inline Vec3 decode_normal(Colour colour) {
    return Vec3(to_unit(colour.r), to_unit(colour.g), to_unit(colour.b)) * 2.F - 1.F;
}

}  // namespace tw
