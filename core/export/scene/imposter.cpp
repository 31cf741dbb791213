#include "core/export/scene/imposter.h"

#include <bit>
#include "core/base/jobs.h"
#include "core/base/raster/tile_atlas.h"
#include "core/export/scene/foliage_normals.h"
#include "core/lod/lod_maker.h"

namespace tw {
namespace {

ImagePlane plane_of_frame(const Geometry& geometry, glm::ivec2 frame) {
    const Vec3 view = imposter_view(frame);
    const Vec3 right = glm::normalize(glm::cross(kUp, view));
    return {geometry.bounds.centre(), right, glm::cross(view, right), Vec2(geometry.radius)};
}

Grid<TileTexel> frame_picture(const Tree& tree, std::span<const Part> parts,
                              const ImagePlane& plane, int side, const ExportOptions& options) {
    constexpr Vec2 kContactShade(0.3F, 1.15F);
    Tile tile(plane, 2 * side);
    for (const Part& part : parts) tile.draw(FlatPart(part), tree.material(part));
    Grid<TileTexel> picture = tile.take_texels();
    // Of the meshes, only cards have it in their maps.
    const bool has_contact = std::ranges::any_of(tree.geometry.lods.back().parts, &Part::is_baked);
    if (has_contact) add_contact_shade(picture, 0.025F * tree.geometry.radius);
    picture = half_of(picture);
    for (int cell = 0; cell < side * side; ++cell) {
        TileTexel& texel = picture.cells[cell];
        if (texel.cover == 0) continue;
        // It has the shade that the meshes have in their vertices and their occlusion maps.
        const Vec3 point =
            plane.point_at(picture.uv_of(cell % side, cell / side)) + plane.normal() * texel.depth;
        if (has_contact)
            texel.colour *= mix(kContactShade.x, kContactShade.y, square(texel.openness));
        if (options.occlusion) texel.colour *= tree.occlusion->brightness_at(point);
        if (options.normals != FoliageNormals::own)
            texel.normal = normalize_or(
                mix(texel.normal, plane.to_own_axes(outward_normal(tree, options.normals, point)),
                    0.8F * options.normal_blend),
                texel.normal);
    }
    return picture;
}

}  // namespace

Vec3 imposter_view(glm::ivec2 frame) {
    const Vec2 grid = 2.F * Vec2(frame) / float{kImposterFrames - 1} - 1.F;
    const Vec2 level = Vec2(grid.x + grid.y, grid.x - grid.y) / 2.F;
    return glm::normalize(Vec3(level.x, 1 - std::abs(level.x) - std::abs(level.y), level.y));
}

TreePtr with_imposter(const Tree& tree, const ExportOptions& options, bool is_baked,
                      const std::stop_token& stop) {
    // The frames are too small to show more, and 256 pictures of the full tree would be slow.
    constexpr std::size_t kSourceTriangles = 60000;
    constexpr int kSourceAtlas = 512;
    const auto result = std::make_shared<Tree>(tree);
    const int side =
        is_baked ? static_cast<int>(std::bit_floor<unsigned>(tree.document.lod.texture_size)) /
                       kImposterFrames
                 : 1;
    std::vector<Part> parts;
    if (is_baked)
        parts = LodMaker(*result, tree.geometry.billboards->subject, stop)
                    .make(kSourceTriangles, kSourceAtlas)
                    .parts;

    Atlas atlas(kImposterFrames, kImposterFrames, side, tree.geometry.radius, Atlas::Edges::soft);
    for_each_chunk(is_baked ? kImposterFrames * kImposterFrames : 0, 1, [&](Chunk one) {
        const auto index = static_cast<int>(one.index);
        if (!stop.stop_requested())
            atlas.put(index, frame_picture(*result, parts,
                                           plane_of_frame(tree.geometry, {index % kImposterFrames,
                                                                          index / kImposterFrames}),
                                           side, options));
    });
    const MaterialIndex material = result->add_material(atlas.finish(
        kImposterMaterial, tree.material(tree.geometry.billboards->horizontal).leaf_optics));
    constexpr int kFront = kImposterFrames - 1;
    Quads quad;
    quad.add(plane_of_frame(tree.geometry, {kFront, 0}), atlas, kFront, make_anchor(0, 0),
             make_anchor(0, 1));
    const auto billboards = std::make_shared<Billboards>(*tree.geometry.billboards);
    billboards->crossed.parts = {quad.part(PartKind::billboard, material, 0)};
    result->geometry.billboards = billboards;
    return result;
}

}  // namespace tw
