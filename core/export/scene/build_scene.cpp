#include "core/export/scene/build_scene.h"

#include <map>

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/lod/chain.h"
#include "core/mesh/foliage.h"

namespace tw {
namespace {

// `label` tells apart the baked materials of one file; it may be empty.
ExportMaterial export_material(const Tree& tree, const Part& part, const std::string& label,
                               const ExportOptions& options) {
    // Any smoother, and the sky's reflection turns a crown grey.
    constexpr double kMostSmoothness = 0.4;
    constexpr double kSmoothnessOfFruit = 0.65;
    const Material& own = tree.material(part);
    const LeafOptics optics = own.leaf_optics.value_or(LeafOptics{});
    const std::string ending = (own.is_baked && !label.empty() ? label + '_' : "") + own.name;
    const int most_side = options.texture_side().value_or(kMostImageSide);
    ExportMaterial material{
        .name = identifier(tree.document.name) + '_' + ending,
        .colour = {ending, own.colour, most_side},
        .roughness = 1 - kMostSmoothness * optics.gloss - kSmoothnessOfFruit * own.polish,
        .is_cut_out = part.state.alpha_test,
        .is_two_sided = part.state.is_two_sided,
        .repeats = !part.is_foliage() || part.material == tree.roles.twigs ||
                   (part.forms && own.colour && own.colour->kind == Texels::colour),
        .is_baked = part.is_baked(),
    };
    if (own.leaf_optics) material.colour.translucency = optics.translucency;
    if (own.normal) material.normal = {ending + "_normal", own.normal, most_side};
    // Roughness changes slowly, so half the size will do.
    if (own.has_roughness)
        material.roughness_map = {ending + "_roughness", own.normal,
                                  std::min(most_side, own.normal->image().width / 2), std::nullopt,
                                  true};
    // Cork is all but matt, and the usual sheen would grey its furrows.
    constexpr double kSpecularOfBark = 0.2;
    if (own.has_roughness && !part.is_foliage()) material.specular = kSpecularOfBark;
    if (own.height) material.height = {ending + "_height", own.height, most_side};
    return material;
}

ExportSkin export_skin(const Tree& tree, int lod, const std::string& name) {
    // One turn of Blender's default timeline, so that the loop is seamless there as it comes.
    constexpr std::size_t kFrames = 250;
    ExportSkin skin{name + "_rig", rig_of_lod(tree, lod), *tree.sway};
    skin.rest = rest_pose(skin.rig);
    skin.frames.resize(kFrames);
    for_each_chunk(kFrames, 1, [&](Chunk frame) {
        skin.frames[frame.index] = looping_pose(skin.rig, skin.sways, tree.document.scene,
                                                kFrames / ExportSkin::kFramesASecond,
                                                static_cast<float>(frame.index) / kFrames);
    });
    return skin;
}

}  // namespace

Part part_for_format(const Tree& tree, Part part, Format format) {
    if (holds(format, Holds::cut_outs)) return part;
    if (part.forms && part.state.alpha_test) return part.in_form(part.forms->solid);
    if (!part.placements || part.is_modelled) return part;
    // The more leaves there are, the plainer each must be for the file to stay usable.
    constexpr std::size_t kPointsInAll = 1'500'000;
    const std::size_t points =
        std::clamp<std::size_t>(kPointsInAll / part.copies(), 5, kOutlinePoints);
    part.mesh = std::make_shared<Mesh>(leaf_outline_mesh(
        tree.document, *tree.skeleton, trace_outline(*tree.material(part).colour, points),
        tree.leaf_proportions));
    return part;
}

Result<ExportScene> build_export_scene(const Tree& tree, std::span<const int> lods, Format format,
                                       const ExportOptions& options) {
    ExportScene scene{.name = identifier(tree.document.name)};
    scene.has_instances = options.instances;
    if (options.skeleton) {
        scene.centre_lines = centre_lines_of(*tree.skeleton);
        return scene;
    }
    std::map<MaterialIndex, MaterialIndex> listed;
    for (const int lod : lods) {
        const std::string label = fmt::format("LOD{}", lod);
        ExportNode& node = scene.nodes.emplace_back(
            ExportNode{scene.name + (options.lod == 0 ? "" : '_' + label)});
        for (const Part& own : tree.geometry.lod(lod).parts) {
            // An instance costs the same in any form.
            const Part part = part_for_format(
                tree, scene.has_instances && lod == 0 ? own.in_form(Forms::kModelled) : own,
                format);
            const auto [entry, is_new] = listed.try_emplace(part.material, scene.materials.size());
            if (is_new)
                scene.materials.push_back(
                    export_material(tree, part, lods.size() > 1 ? label : "", options));
            node.parts.emplace_back(part).material = entry->second;
        }
    }
    if (options.wind == WindForm::data) scene.wind_data.emplace(*tree.sway, tree.document.scene);
    if (options.wind != WindForm::bones) return scene;
    if (tree.document.lod.bones == 0)
        return fail("lod.bones is 0, which leaves none for the wind. Try 128");
    // LODs that share a file share the first one's bones.
    scene.skin = export_skin(tree, lods[0], scene.name);
    return scene;
}

}  // namespace tw
