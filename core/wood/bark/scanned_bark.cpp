#include "core/wood/bark/scanned_bark.h"

#include "core/base/image/mipmaps.h"
#include "core/base/image/normal_map.h"
#include "core/wood/bark/bark_pattern.h"

namespace tw {
namespace {

// Stretched so that its darkest and lightest twentieths are black and white.
Image with_full_range(Image heights) {
    std::vector<float> sorted;
    for (std::size_t i = 0; i < heights.cells.size(); i += 1 + heights.cells.size() / 4001)
        sorted.push_back(to_unit(heights.cells[i].colour.g));
    std::ranges::sort(sorted);
    const float low = sorted[sorted.size() / 20];
    const float range = std::max(sorted[sorted.size() * 19 / 20] - low, 0.1F);
    for (Pixel& pixel : heights.cells) {
        const std::uint8_t grey = to_byte((to_unit(pixel.colour.g) - low) / range);
        pixel = {{grey, grey, grey}, 255};
    }
    return heights;
}

}  // namespace

// Without a height map, its own dark and light stand in. Generated relief would not match it.
BarkMaps scanned_bark(const Scan& scan, const std::optional<Image>& bump, float relief) {
    Image normals = bump           ? normal_map_of_image(*bump, relief)
                    : scan.surface ? normal_map_of_image(*scan.surface, relief)
                                   : normal_map_of_brightness(scan.colour, relief / 2);
    if (scan.surface && scan.has_roughness) {
        for_each_cell(normals, [&, &surface = *scan.surface](int x, int y) {
            normals.at(x, y).alpha = surface.nearest(normals.uv_of(x, y)).alpha;
        });
    }
    return {opaque(scan.colour), std::move(normals),
            with_full_range(scan.height.value_or(scan.colour)), 0,
            Vec2(scan.height ? kUsualDepth * relief : 0)};
}

// Two sets of patches overlap, and each hides the other's borders. Where they meet the higher
// shows, as a plain mix would be a blur.
BarkMaps patchwork_of(const BarkMaps& tile, const SheetSize& size) {
    constexpr Vec2 kPatchesATile(1.6F, 1);
    constexpr float kWeightOfHeight = 0.25F;
    const glm::ivec2 side = glm::max(glm::ivec2(Vec2(size.texels) / size.tiles), 1);
    const auto fitted = [&](const Image& map) { return resized(map, side.x, side.y); };
    const std::array maps{fitted(tile.colour), fitted(tile.normal), fitted(tile.height)};
    const Cells cells(size.tiles * kPatchesATile + 1.F);
    // Each is a place in the tile, and how far inside its patch that is.
    const auto patches_of = [&](unsigned seed) {
        return paint_in_lanes(size.texels, [=](Vec2 uv) {
            const Cell cell = cell_noise(uv + 0.37F * static_cast<float>(seed), cells, seed);
            const Vec2 place = cell.offset / Vec2(cells) * size.tiles + cell.random * Vec2(17, 43);
            return Vec3(glm::fract(place.x), glm::fract(place.y), cell.edge);
        });
    };
    const std::array patches{patches_of(1), patches_of(2)};
    const Grid<Vec2> places = paint(size.texels.x, size.texels.y, [&](int x, int y) {
        const auto claim = [&](const Grid<Vec3>& own) {
            return own.at(x, y).z +
                   kWeightOfHeight * to_unit(maps[2].nearest(own.at(x, y)).colour.g);
        };
        return Vec2(patches.at(claim(patches[0]) > claim(patches[1]) ? 0 : 1).at(x, y));
    });
    const auto laid = [&](const Image& map, int stride) {
        return paint(places.width / stride, places.height / stride,
                     [&](int x, int y) { return map.nearest(places.at(stride * x, stride * y)); });
    };
    return {laid(maps[0], 1), laid(maps[1], 1), laid(maps[2], 2), 0, tile.depth / size.tiles};
}

}  // namespace tw
