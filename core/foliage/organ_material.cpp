#include "core/foliage/organ_material.h"

#include "core/base/image/noise.h"
#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/foliage/blades/blade_masks.h"
#include "core/foliage/blades/leaf_atlas.h"

namespace tw {
namespace {

constexpr int kLeastOrganMip = 16;

std::shared_ptr<const Texture> organ_texture(Image image, Texels kind) {
    return shared_texture(std::move(image), kind, kLeastOrganMip);
}

// From the four colourings of each of four blades. In each quarter, one blade has the next
// quarter's colouring, so that no shoot is all of one colour.
std::shared_ptr<const Texture> in_cells(const std::array<Image, kBladeCells>& blades, Texels kind) {
    const int side = blades[0].width / 2;
    return organ_texture(
        paint(4 * side, 4 * side,
              [&](int x, int y) {
                  const int cell = x / side % 2 + 2 * (y / side % 2);
                  const int colouring =
                      (x / (2 * side) + 2 * (y / (2 * side)) + (cell == 2 ? 1 : 0)) % 4;
                  return blades.at(cell).at(colouring % 2 * side + x % side,
                                            colouring / 2 * side + y % side);
              }),
        kind);
}

// How far a point is down the scale that shows there, from 0 in a gap to 1 at its rim.
float scale_height(Vec2 uv, float slenderness) {
    const Vec2 cells(7, std::round(std::clamp(3.2F * slenderness, 4.F, 22.F)));
    const Vec2 place = uv * cells;
    const Vec2 within = glm::fract(Vec2(place.y + place.x, place.y - place.x));
    return smoothstep(0, 0.8F, std::min(within.x, within.y) * 0.6F + 0.2F * (within.x + within.y)) *
           smoothstep(1, 0.88F, std::max(within.x, within.y));
}

Material fruit_material(const LayerSpec& layer) {
    constexpr int kSide = 128;
    constexpr float kPolishOfFruit = 0.85F;
    constexpr Vec3 kCalyx{0.03F, 0.02F, 0.01F};
    constexpr std::array kBlush{0.25F, 0.5F, -0.2F, 0.05F};
    const bool is_scaly = layer.organ.kind == OrganKind::cone;
    const Vec3 unripe = to_linear(rgb(0x7d9a3a));
    const Vec3 colour = mix(unripe, to_linear(layer.look.colour), layer.life.autumn);
    const Vec3 second =
        mix(unripe * (is_scaly ? 0.3F : 1), to_linear(layer.look.autumn_colour), layer.life.autumn);
    const Grid<float> scales = paint(
        kSide, kSide, [](int x, int y) { return scale_height(Vec2(x, y) / float{kSide}, 3); });
    Material material{organ_texture(
        paint(2 * kSide, 2 * kSide,
              [&](int x, int y) {
                  const Vec2 uv = Vec2(x % kSide, y % kSide) / float{kSide};
                  const int quarter = x / kSide + 2 * (y / kSide);
                  const float streaks = noise(uv, {26, 3}, quarter) + 0.5F * noise(uv, {40, 30}, 9);
                  // Fruit colours on the side that the sun reached, and not in the hollow of its
                  // stalk.
                  const float share =
                      is_scaly ? scales.at(x % kSide, y % kSide) + 0.15F * streaks
                               : smoothstep(-0.9F, 1,
                                            kBlush.at(quarter) + 0.6F * std::sin(kTau * uv.x) +
                                                0.3F * streaks) *
                                     smoothstep(0, 0.05F, uv.y);
                  // Its skin has pale pores, and a dry calyx at its far end.
                  const float pores =
                      is_scaly ? 0 : 0.35F * smoothstep(0.5F, 0.7F, noise(uv, {60, 44}, 3));
                  const float calyx =
                      is_scaly ? 0 : smoothstep(0.975F, 0.992F, uv.y + 0.004F * streaks);
                  return Pixel{
                      to_srgb(mix(mix(second, colour, saturate(share - pores)), kCalyx, calyx)),
                      255};
              }),
        Texels::colour)};
    if (is_scaly)
        material.normal =
            organ_texture(quartered(normal_map_of_heights(scales, 0.05F)), Texels::normals);
    material.polish = is_scaly ? 0 : kPolishOfFruit;
    return material;
}

float underside_of(const LayerSpec& layer) {
    return layer.organ.kind == OrganKind::leaf && !layer.is_solid() ? 1 : 0;
}

// A mesh or a berry has its own outline, so its texture has none.
Material material_of_one_blade(const LayerSpec& layer) {
    if (layer.is_pictured()) return material_of_scans(layer, layer.assets->scans);
    const LeafMask mask = layer.assets->organ || layer.is_solid()
                              ? LeafMask(kLeastOrganMip, kLeastOrganMip, {.cover = 1})
                              : draw_leaf_mask(layer, layer.look.resolution);
    return {.colour = organ_texture(colour_leaf_mask(layer, mask), Texels::cut_out),
            .leaf_optics = LeafOptics{},
            .underside = underside_of(layer)};
}

}  // namespace

Material material_of_scans(const LayerSpec& layer, std::span<const Scan> scans) {
    assert(!scans.empty());
    std::vector<Image> colours;
    for (const Scan& scan : scans) colours.push_back(scan.colour);
    Material material{.colour = organ_texture(colour_leaf_image(layer, colours), Texels::cut_out),
                      .leaf_optics = LeafOptics{},
                      .has_roughness = scans[0].has_roughness};
    if (!scans[0].surface) return material;
    const int side = layer.look.resolution;
    const auto normal_at = [&](int x, int y) {
        const std::optional<Image>& map = scans[(x / side + 2 * (y / side)) % scans.size()].surface;
        return map ? map->nearest((Vec2(x % side, y % side) + 0.5F) / static_cast<float>(side))
                   : Pixel{};
    };
    material.normal = organ_texture(paint(2 * side, 2 * side, normal_at), Texels::normals);
    return material;
}

OrganMaterial make_organ_material(const LayerSpec& layer) {
    constexpr std::size_t kSolidLeafPoints = 6;
    const std::vector<Scan>& scans = layer.assets->scans;
    if (is_turned(layer.organ.kind)) {
        if (scans.empty()) return {fruit_material(layer)};
        Material skin = material_of_scans(layer, scans);
        skin.leaf_optics.reset();
        skin.polish = 1;
        return {skin};
    }
    const auto with_outline = [&](const Material& material, const Texture& one_blade) {
        const bool is_traced = layer.is_cut_out() && !layer.is_plain;
        return OrganMaterial{
            material,
            is_traced ? std::optional(trace_outline(one_blade, kSolidLeafPoints)) : std::nullopt};
    };
    if (layer.assets->organ || !layer.has_cells()) {
        const Material material = material_of_one_blade(layer);
        return with_outline(material, *material.colour);
    }

    std::array<Image, kBladeCells> colours;
    std::array<Image, kBladeCells> normals;
    const bool is_leaf = layer.organ.kind == OrganKind::leaf;
    const bool has_own_relief = layer.is_pictured() && scans[0].surface;
    for_each_chunk(kBladeCells, 1, [&](Chunk one) {
        const auto cell = static_cast<int>(one.index);
        if (!layer.is_pictured()) {
            const LeafMask blade = draw_blade(layer, cell);
            colours.at(cell) = colour_leaf_mask(layer, blade, cell);
            if (is_leaf) normals.at(cell) = quartered(relief_of(blade));
            return;
        }
        Scan scan = scans[cell % scans.size()];
        if (has_own_relief && !scan.surface)
            scan.surface = Image(1, 1, {encode_normal({0, 0, 1}), 255});
        if (!has_own_relief && is_leaf)
            scan.surface = relief_of(mask_of_scan(scan, layer.look, layer.look.resolution));
        const Material leaf = material_of_scans(layer, {&scan, 1});
        colours.at(cell) = leaf.colour->image();
        if (leaf.normal) normals.at(cell) = leaf.normal->image();
    });
    return with_outline(
        {.colour = in_cells(colours, Texels::cut_out),
         .normal = normals[0].cells.empty() ? nullptr : in_cells(normals, Texels::normals),
         .leaf_optics = LeafOptics{},
         .underside = underside_of(layer),
         .has_roughness = has_own_relief && scans[0].has_roughness,
         .has_veins = is_leaf && !has_own_relief},
        *organ_texture(colours[0], Texels::cut_out));
}

}  // namespace tw
