#include "core/export/size_check.h"

#include "core/base/limits.h"
#include "core/geometry/flat_part.h"
#include "core/pipeline/build.h"

namespace tw {

Result<> check_size_early(const Document& document, Format format, const ExportOptions& options) {
    // A plain export reaches its own checks about as soon.
    const int side = options.texture_side().value_or(
        std::max(document.bark.resolution, document.leaf.resolution));
    if (options.solid || options.skeleton ||
        (options.lod == 0 && !is_fused(document) && side <= BarkLook().resolution))
        return {};
    const Result<TreePtr> draft =
        Builder({BuildGoal::geometry, options.leaves}).build_draft(document);
    if (!draft) return draft.error();
    if (options.skip_full || options.lod.value_or(0) != 0) return {};

    // A position, a normal and texture coordinates; and three short indices.
    constexpr std::size_t kCornerBytes = 32;
    constexpr std::size_t kTriangleBytes = 6;
    std::size_t triangles = 0;
    std::size_t bytes = 0;
    for (const Part& part : (*draft)->geometry.lods[0].parts) {
        if (part.placements ? options.instances : is_fused(document)) continue;
        triangles += part.triangle_count();
        bytes +=
            kCornerBytes * FlatPart(part).corner_count() + kTriangleBytes * part.triangle_count();
    }
    if (format == Format::fbx) return check_limit(kFbxLimit, triangles);
    if (format == Format::usda || format == Format::usdz) return check_limit(kUsdLimit, triangles);
    return format == Format::glb || format == Format::gltf ? check_limit(kGltfLimit, bytes)
                                                           : Result<>();
}

}  // namespace tw
