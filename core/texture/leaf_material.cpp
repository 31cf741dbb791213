#include "core/texture/leaf_material.h"

#include <optional>

#include "core/generators/registry.h"
#include "core/image/paint.h"
#include "core/io/inputs.h"
#include "core/io/leaf_scans.h"
#include "core/texture/leaf_atlas.h"

namespace tw {
namespace {

constexpr int kLeastLeafMip = 16;

}  // namespace

std::vector<Scan> own_leaves(const LeafLook& look, bool solid, const GivenImages& given,
                             Warnings& warnings) {
    const bool is_mesh_textured = look.image.empty() && !look.mesh.empty();
    const char* key = is_mesh_textured ? "leaf.mesh" : "leaf.image";
    const std::string file = is_mesh_textured ? colour_map_of(look.mesh).string() : look.image;
    std::optional<Image> own = own_image(file, given, key, warnings);
    if (!own) return {};
    const ScanFiles files = scan_files_of(file);
    Scan scan = complete_scan(std::move(*own), files, key, warnings);
    if (files.opacity.empty()) scan.colour = without_white_ground(std::move(scan.colour));
    // A mesh's coordinates are into the whole picture.
    return solid ? std::vector{scan} : leaves_of_sheet(scan);
}

LeafMaterial material_of_leaves(const Document& document, std::span<const Scan> leaves) {
    leaves = leaves.first(std::min<std::size_t>(leaves.size(), 4));
    std::vector<Image> colours;
    float proportions = 0;
    for (const Scan& leaf : leaves) {
        colours.push_back(leaf.colour);
        proportions += static_cast<float>(leaf.colour.width) /
                       static_cast<float>(leaf.colour.height * leaves.size());
    }
    Material material{.colour = shared_texture(colour_leaf_image(document, colours),
                                               Texels::cut_out, kLeastLeafMip),
                      .leaf_optics = LeafOptics{},
                      .has_roughness = leaves[0].has_roughness};
    if (!leaves[0].surface) return {material, {}, proportions};
    const int side = document.leaf.resolution;
    material.normal =
        shared_texture(paint(2 * side, 2 * side,
                             [&](int x, int y) {
                                 const std::optional<Image>& map =
                                     leaves[(x / side + 2 * (y / side)) % leaves.size()].surface;
                                 return map ? map->nearest((Vec2(x % side, y % side) + 0.5F) /
                                                           static_cast<float>(side))
                                            : Pixel{};
                             }),
                       Texels::normals, kLeastLeafMip);
    return {material, {}, proportions};
}

LeafMaterial make_leaf_material(const Document& document, bool solid, const GivenImages& given) {
    Warnings warnings;
    const std::vector<Scan> own = own_leaves(document.leaf, solid, given, warnings);
    LeafMaterial material = own.empty() ? LeafMaterial{{.leaf_optics = LeafOptics{}}}
                                        : material_of_leaves(document, own);
    material.warnings = warnings;
    if (!own.empty()) return material;
    Image atlas;
    if (solid) {
        atlas = colour_leaf_mask(document, LeafMask(kLeastLeafMip, kLeastLeafMip, {.cover = 1}));
    } else {
        LeafLook look = document.leaf;
        if (const auto own_count = descriptor_of(document.generator).leaves_a_card)
            look.sprig = own_count(document);
        atlas = colour_leaf_mask(document, draw_leaf_mask(look, look.resolution));
    }
    material.leaves.colour = shared_texture(std::move(atlas), Texels::cut_out, kLeastLeafMip);
    return material;
}

}  // namespace tw
