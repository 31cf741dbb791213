#include "core/wood/bark/bark_materials.h"

#include "core/base/image/noise.h"
#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/wood/bark/bark.h"

namespace tw {
namespace {

Material material_of(const BarkMaps& maps, float relief) {
    return {
        shared_texture(maps.colour, Texels::colour),
        shared_texture(normal_map_of_heights(maps.heights, kUsualDepth * relief), Texels::normals)};
}

Grid<float> greys_of(const Image& map, const Image& at_size_of) {
    return paint(at_size_of.width, at_size_of.height, [&](int x, int y) {
        return to_unit(map.nearest(at_size_of.uv_of(x, y)).colour.g);
    });
}

// Stretched so that its darkest and lightest twentieths are at 0 and 1.
Grid<float> with_full_range(Grid<float> heights) {
    std::vector<float> sorted;
    for (std::size_t i = 0; i < heights.cells.size(); i += 1 + heights.cells.size() / 4001)
        sorted.push_back(heights.cells[i]);
    std::ranges::sort(sorted);
    const float low = sorted[sorted.size() / 20];
    const float range = std::max(sorted[sorted.size() * 19 / 20] - low, 0.1F);
    for (float& height : heights.cells) height = saturate((height - low) / range);
    return heights;
}

// Without a height map, its own dark and light stand in. Generated relief would not match it.
BarkMaps wear_scan(const Scan& scan, const std::optional<Image>& bump, float relief,
                   Material& material) {
    BarkMaps maps{opaque(scan.colour),
                  with_full_range(greys_of(scan.height.value_or(scan.colour), scan.colour))};
    Image normals = bump           ? normal_map_of_image(*bump, relief)
                    : scan.surface ? normal_map_of_image(*scan.surface, relief)
                                   : normal_map_of_brightness(scan.colour, relief / 2);
    if (scan.surface && scan.has_roughness) {
        for_each_cell(normals, [&](int x, int y) {
            normals.at(x, y).alpha = scan.surface->nearest(normals.uv_of(x, y)).alpha;
        });
        maps.roughness = paint(scan.colour.width, scan.colour.height,
                               [&](int x, int y) { return to_unit(scan.surface->at(x, y).alpha); });
    }
    material = {.colour = shared_texture(maps.colour, Texels::colour),
                .normal = shared_texture(std::move(normals), Texels::normals),
                .has_roughness = scan.has_roughness};
    if (scan.height) material.height = shared_texture(opaque(*scan.height), Texels::colour);
    return maps;
}

// `read(x, y)` gives one texel of the maps. A large scan is sampled no more finely than is of use.
template <class Read>
BarkTile tile_from(const BarkMaps& maps, Read read) {
    constexpr int kMostSide = 2048;
    const int stride = 1 + (std::min(maps.colour.width, maps.colour.height) - 1) / kMostSide;
    return BarkTile(paint(maps.colour.width / stride, maps.colour.height / stride,
                          [&](int x, int y) { return read(x * stride, y * stride); }));
}

BarkTile tile_of(const BarkMaps& maps) {
    return tile_from(maps, [&](int x, int y) {
        return Vec4(to_linear(maps.colour.at(x, y).colour), maps.heights.at(x, y));
    });
}

BarkTile weathering_tile() {
    constexpr int kSide = 256;
    return BarkTile(
        paint(kSide, kSide,
              [](int x, int y) {
                  const Vec2 uv = Vec2(x, y) / float{kSide};
                  const float grit = fractal_noise(uv, {20, 20}, 4, 151);
                  const Cell rosette = cell_noise(uv, {13, 13}, 152);
                  return Vec4(grit + fractal_noise(uv, {7, 4}, 2, 153),
                              0.75F * rosette.random - glm::length(rosette.offset) + 0.35F * grit,
                              fractal_noise(uv, {60, 60}, 2, 154),
                              fractal_noise(uv, {44, 2}, 3, 155));
              }),
        BarkTile::Holds::noises);
}

}  // namespace

BarkMaterials make_bark_materials(const Document& document, const BarkAssets& own) {
    const bool fused = is_fused(document);
    BarkLook look = document.bark;
    if (fused) look.lichen = 0;  // It is painted where it would grow.
    const BarkMaps young = paint_twig_bark(look);
    BarkMaterials materials{.twigs = material_of(young, 1)};
    BarkMaps main;
    if (own.scan) {
        main = wear_scan(*own.scan, own.bump, look.relief, materials.old_bark);
        materials.old_bark.relief = kUsualDepth * look.relief * look.tile_size;
    } else {
        main = paint_bark(look);
        materials.old_bark = material_of(main, look.relief);
        if (own.bump)
            materials.old_bark.normal =
                shared_texture(normal_map_of_image(*own.bump, look.relief), Texels::normals);
    }
    if (!fused) return materials;

    const Wood& wood = document.wood;
    const auto tiles =
        std::make_shared<BarkTiles>(BarkTiles{tile_of(main), tile_of(young), weathering_tile()});
    if (!main.roughness.cells.empty())
        tiles->roughness =
            tile_from(main, [&](int x, int y) { return Vec4(main.roughness.at(x, y)); });
    if (wood.foot_height > 0)
        tiles->foot =
            tile_of(paint_bark({.kind = BarkKind::ridged,
                                .colour = wood.foot_colour,
                                .groove_colour = to_srgb(0.2F * to_linear(wood.foot_colour)),
                                .features = std::max(round_to_int(18 * look.tile_size), 2),
                                .marks = 0.8F,
                                .lichen = 0,
                                .resolution = look.resolution}));
    if (wood.upper_from < 1) {
        const BarkMaps upper =
            paint_bark({.kind = wood.upper_kind,
                        .colour = wood.upper_colour,
                        .groove_colour = to_srgb(
                            mix(to_linear(look.colour), to_linear(look.groove_colour), 0.4F)),
                        .features = look.features,
                        .marks = look.marks,
                        .lichen = 0,
                        .resolution = look.resolution});
        tiles->upper = tile_of(upper);
        materials.limbs = material_of(upper, look.relief);
    }
    materials.tiles = tiles;
    return materials;
}

Material dead_wood_material() {
    static const Material dead = material_of(paint_bark({.kind = BarkKind::fibrous,
                                                         .colour = rgb(0x7d766c),
                                                         .groove_colour = rgb(0x3a342e),
                                                         .lichen = 0,
                                                         .resolution = 128}),
                                             0.5F);
    return dead;
}

}  // namespace tw
