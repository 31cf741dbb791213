#include "core/lod/billboards.h"

#include "core/base/jobs.h"
#include "core/base/raster/tile_atlas.h"
#include "core/lod/framing.h"
#include "core/lod/leaf_share.h"
#include "core/tree/wood_builder.h"

namespace tw {
namespace {

// In radii of the tree: about that of the coarse cards that cast a picture's shadows.
constexpr float kBundleDepth = 0.09F;
constexpr int kAround = Billboards::kAround;
constexpr float kBearingStep = 360.F / kAround;
constexpr int kAtlasColumns = 6;

// Blending only midway between two pictures keeps the tree from looking double most of the time.
std::array<ViewShare, 2> between_views(float place, int count, float blend) {
    const auto first = static_cast<int>(place);
    const float share =
        smoothstep((1 - blend) / 2, (1 + blend) / 2, place - static_cast<float>(first));
    return {{{first % count, 1 - share}, {(first + 1) % count, share}}};
}

template <class Canvas>
Canvas drawn_on(Canvas canvas, const Tree& tree, std::span<const Part> subject) {
    for (const Part& part : subject) canvas.draw(FlatPart(part), tree.material(part));
    return canvas;
}

// Areas are what is covered on average: a half of a flat leaf's, and a quarter of a closed tube's.
std::optional<LeafOptics> optics_of_whole(const Tree& tree) {
    LeafShare share;
    for (const Part& part : tree.geometry.lods[0].parts) {
        const Material& material = tree.material(part);
        if (!part.placements) {
            share.add(material, part.mesh->area() / 4);
            continue;
        }
        const float blade = part.mesh->area() * coverage(material.colour->mips.back()) / 2;
        for (const Placement& leaf : *part.placements)
            share.add(material, blade * square(leaf.size));
    }
    return share.optics();
}

// The picture sways with the first trunk.
void add_picture(Quads& quads, const ImagePlane& plane, const Atlas& atlas, int tile) {
    const float lean = 0.5F * plane.up.y;
    quads.add(plane, atlas, tile, make_anchor(0, 0.5F - lean), make_anchor(0, 0.5F + lean));
}

}  // namespace

std::array<ViewShare, 2> nearest_bearings(float azimuth, float blend) {
    return between_views(glm::fract(azimuth / 360) * kAround, kAround, blend);
}

std::array<ViewShare, 2> nearest_rings(float elevation, float blend) {
    return between_views(std::clamp(elevation, 0.F, 90.F) / kImposterRingStep, kImposterRings,
                         blend);
}

std::vector<Part> subject_of(const Tree& tree) {
    constexpr float kOfTexel = 0.25F;
    constexpr int kUsualImposterSide = 256;
    const int side = std::max(tree.document.lod.billboard_size, kUsualImposterSide);
    std::vector<Part> parts = tree.geometry.lods[0].parts;
    BarkOptions options = bark_options(tree.document, *tree.skeleton);
    const float unseen = kOfTexel * 2 * tree.geometry.radius / static_cast<float>(side);
    // Light wood gains too little, and fused wood is not made of tubes.
    constexpr std::size_t kHeavy = 100'000;
    std::size_t triangles = 0;
    for (const Part& part : parts) triangles += part.placements ? 0 : part.triangle_count();
    if (triangles < kHeavy || tree.fused || tree.trunk || tree.document.style.is_on() ||
        unseen < options.tolerance)
        return parts;
    options.tolerance = unseen;
    options.keeps_width = true;
    const Result<std::vector<Part>> wood =
        WoodBuilder().mesh(*tree.skeleton, tree.roles, options, nullptr);
    if (!wood) return parts;
    std::erase_if(parts, [](const Part& part) { return !part.placements; });
    parts.insert(parts.end(), wood->begin(), wood->end());
    return parts;
}

Billboards LooseBillboards::add_to(Tree& tree) {
    const MaterialIndex index = tree.add_material(material);
    billboards.horizontal.material = billboards.crossed.parts[0].material = index;
    for (Part& part : billboards.vertical) part.material = index;
    return billboards;
}

LooseBillboards make_billboards(const Tree& tree, const std::vector<Part>& subject, bool baked,
                                const std::stop_token& stop) {
    std::vector<ImagePlane> planes(kAround + 1, plane_around(tree.geometry, 0, 90));
    for (int i = 0; i < kAround; ++i)
        planes[i] = plane_around(tree.geometry, static_cast<float>(i) * kBearingStep, 0);
    const int side = baked ? tree.document.lod.billboard_size : 1;
    Atlas atlas(kAtlasColumns, 3, side, tree.geometry.radius);
    constexpr int kPairs = kAround / 2;
    for_each_chunk(baked ? kPairs + 1 : 0, 1, [&](Chunk one) {
        const auto view = static_cast<int>(one.index);
        if (stop.stop_requested()) return;
        if (view == kPairs) {
            atlas.put(kAround, drawn_on(Tile(planes[kAround], side), tree, subject).take_texels());
            return;
        }
        OppositeTiles pair = drawn_on(OppositeTiles(planes[view], side), tree, subject);
        atlas.put(view, pair.front.take_texels());
        atlas.put(view + kPairs, pair.back.take_texels());
    });

    const auto part_of = [&](std::initializer_list<int> views) {
        Quads quads;
        for (const int view : views) add_picture(quads, planes[view], atlas, view);
        return quads.part(PartKind::billboard, 0, kBundleDepth * tree.geometry.radius);
    };

    Billboards billboards{.horizontal = part_of({kAround}),
                          .crossed = {{part_of({0, kAround / 4, kAround})}},
                          .subject = subject};
    for (int view = 0; view < kAround; ++view) billboards.vertical.push_back(part_of({view}));
    return {billboards, atlas.finish("billboard_leaves", optics_of_whole(tree))};
}

Imposter make_imposter(const Tree& tree, int view, int resolution) {
    const int ring = view / kAround;
    // The billboards are the views from the horizon, and their mips hold the smaller sizes.
    const Billboards& billboards = *tree.geometry.billboards;
    const Material& baked = tree.material(billboards.horizontal);
    const int baked_side = baked.colour->image().width / kAtlasColumns;
    if (ring == 0 && baked_side > resolution && baked_side <= 2 * resolution)
        return {billboards.vertical[view], baked};
    const ImagePlane plane =
        plane_around(tree.geometry, static_cast<float>(view % kAround) * kBearingStep,
                     static_cast<float>(ring) * kImposterRingStep);
    Atlas atlas(1, 1, resolution, tree.geometry.radius);
    atlas.put(0, drawn_on(Tile(plane, 2 * resolution), tree, billboards.subject).take_texels());
    Quads quads;
    add_picture(quads, plane, atlas, 0);
    return {quads.part(PartKind::billboard, 0, kBundleDepth * tree.geometry.radius),
            atlas.finish("imposter", std::nullopt)};
}

}  // namespace tw
