#include "core/foliage/organ_material.h"

#include "core/base/image/paint.h"
#include "core/foliage/blades/blade_masks.h"
#include "core/foliage/blades/leaf_atlas.h"
#include "core/foliage/bodies/skins.h"
#include "core/foliage/flowers/flower_texture.h"
#include "core/foliage/organ_texture.h"

namespace tw {
namespace {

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

Material skin_of_body(const LayerSpec& layer) {
    if (layer.assets->scans.empty())
        return is_turned(layer.organ.kind) ? fruit_material(layer) : flesh_material(layer);
    Material skin = material_of_scans(layer, layer.assets->scans);
    skin.leaf_optics.reset();
    skin.polish = 1;
    return skin;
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
    if (layer.is_flower())
        return {{.colour = organ_texture(paint_flower(layer), Texels::cut_out),
                 .normal = organ_texture(relief_of_flower(layer), Texels::normals),
                 .leaf_optics = LeafOptics{}}};
    if (is_turned(layer.organ.kind) || is_fleshy(layer.organ.kind)) return {skin_of_body(layer)};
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
            if (is_leaf || layer.organ.kind == OrganKind::leaflet)
                normals.at(cell) = quartered(relief_of(blade));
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
