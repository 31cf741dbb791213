#include "core/foliage/blades/leaf_material.h"

#include <optional>

#include "core/base/image/mask.h"
#include "core/base/image/paint.h"
#include "core/document/generators/registry.h"
#include "core/files/images/leaf_scans.h"
#include "core/files/meshes/leaf_model.h"
#include "core/foliage/blades/leaf_atlas.h"

namespace tw {
namespace {

constexpr int kLeastLeafMip = 16;
constexpr std::size_t kMostOwnLeaves = 4;

}  // namespace

std::vector<Scan> own_leaves(const LeafLook& look, bool solid, const GivenImages& given,
                             FileReport& report) {
    if (look.image.empty()) {
        std::optional<Scan> worn =
            look.mesh.empty() ? std::nullopt : load_leaf_mesh_scan(look, report.warnings);
        if (!worn) return {};
        worn->colour = without_ground(std::move(worn->colour), true);
        return {std::move(*worn)};
    }
    std::optional<Image> own = own_image(look.image, given, "leaf.image", report);
    if (!own) return {};
    Scan scan =
        complete_scan(std::move(*own), scan_files_of(look.image), "leaf.image", report.warnings);
    scan.colour = without_ground(std::move(scan.colour), solid);
    // A mesh's coordinates are into the whole picture.
    if (solid) return {scan};
    std::vector<Scan> leaves = leaves_of_sheet(scan);
    leaves.resize(std::min(leaves.size(), kMostOwnLeaves));
    for (Scan& leaf : leaves) leaf = stood_on_stalk(std::move(leaf), look.stalk_at);
    if (const Mask shown = mask_where(scan.colour, [](Pixel pixel) { return pixel.alpha >= 128; });
        is_rectangle(shown)) {
        report.warnings.push_back(
            fmt::format("{} has no cut-out, so each leaf is a rectangle. Give it transparency, a "
                        "mask beside it or a plain ground",
                        look.image));
    }
    return leaves;
}

LeafMaterial material_of_leaves(const Document& document, std::span<const Scan> leaves) {
    leaves = leaves.first(std::min(leaves.size(), kMostOwnLeaves));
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
    FileReport report;
    const std::vector<Scan> own = own_leaves(document.leaf, solid, given, report);
    LeafMaterial material = own.empty() ? LeafMaterial{{.leaf_optics = LeafOptics{}}}
                                        : material_of_leaves(document, own);
    material.report = report;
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
