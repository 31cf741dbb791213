#include "core/export/scene/build_scene.h"

#include <map>

#include "core/base/geometry/form_budget.h"
#include "core/base/jobs.h"
#include "core/export/scene/atlas.h"
#include "core/export/scene/cutoff.h"
#include "core/export/scene/foliage_normals.h"
#include "core/export/scene/imposter.h"
#include "core/export/scene/lightening.h"
#include "core/export/scene/map_sizes.h"
#include "core/export/scene/materials.h"
#include "core/foliage/organ_mesh.h"
#include "core/lod/chain.h"
#include "core/lod/stylised/stylised_lod.h"
#include "core/scene/lod_select.h"
#include "core/tree/plant_lines.h"

namespace tw {
namespace {

Part part_for_format(const Tree& tree, Part part, Format format) {
    if (holds(format, Holds::cut_outs)) return part;
    if (part.forms && part.form == Forms::kLastResort && part.state.alpha_test)
        part = part.in_form(part.forms->chain[Forms::kLightest]);
    if (part.forms && part.state.alpha_test) return part.in_form(part.forms->solid);
    if (!part.is_plain_leaf() || part.is_modelled) return part;
    // The more leaves there are, the plainer each must be for the file to stay usable.
    constexpr std::size_t kPointsInAll = 1'500'000;
    const std::size_t points =
        std::clamp<std::size_t>(kPointsInAll / part.copies(), 5, kOutlinePoints);
    const Outline outline = trace_outline(*tree.material(part).colour, points);
    part.mesh =
        std::make_shared<Mesh>(plain_leaf_mesh(tree.plain_leaf_of(part), *tree.skeleton, &outline));
    return part;
}

// Gathers the nodes and materials of one file.
class NodeLister {
public:
    NodeLister(const Tree& tree, Format format, const ExportOptions& options, ExportScene& scene)
        : tree_(tree), format_(format), options_(options), scene_(scene) {}

    void add_lod(int lod, bool shares_file) {
        const std::string label = fmt::format("LOD{}", number_in_files(lod, options_));
        ExportNode& node = scene_.nodes.emplace_back(
            ExportNode{scene_.name + (options_.lod == 0 ? "" : '_' + label)});
        node.from_distance = distance_of_lod(tree_, lod, options_);
        node.is_imposter = options_.imposter && tree_.geometry.is_billboard(lod);
        const std::size_t first_material = scene_.materials.size();
        const std::vector<Part> parts = parts_in_file(tree_, lod, format_, options_);
        const bool merges = options_.atlas && std::ranges::any_of(parts, [&](const Part& part) {
                                return part.material != parts[0].material;
                            });
        if (lod == 0) scene_.has_many_copies = !options_.instances && has_many_copies(tree_, parts);
        // An atlas uses up its materials, so it shares none with another LOD.
        Listed own;
        for (const Part& part : parts) {
            const MaterialIndex material =
                material_of(part, shares_file ? label : "", merges ? own : listed_);
            // In glTF a normal map needs tangents, which would be a third of such a file.
            if (lod == 0 && scene_.has_many_copies && holds(format_, Holds::instances) &&
                is_of_blades(part) && !tree_.material(part).bark)
                scene_.materials[material].normal.reset();
            node.parts
                .emplace_back(with_foliage_normals(
                    tree_, scene_.wind_data ? scene_.wind_data->rigged(part) : part,
                    options_.normals, options_.normal_blend))
                .material = material;
        }
        for (std::size_t index = first_material;
             options_.fit_maps && index < scene_.materials.size(); ++index)
            fit_maps(scene_.materials[index], node, index, merges);
        if (merges) merge(node, lod, first_material, shares_file ? label + "_atlas" : "atlas");
        // Instanced leaves are for viewers that draw them in real time, as the lower LODs are.
        const bool is_mipmapped = lod > 0 || scene_.has_instances;
        for (std::size_t index = first_material; is_mipmapped && index < scene_.materials.size();
             ++index) {
            ExportMaterial& material = scene_.materials[index];
            const Part& part = *std::ranges::max_element(node.parts, {}, [&](const Part& one) {
                return one.material == index && one.state.alpha_test ? one.triangle_count() : 0;
            });
            if (material.is_cut_out && part.kind != PartKind::billboard)
                material.cutoff =
                    cutoff_for(part, material.colour.fitting(), tree_.geometry.bounds.size().y);
        }
    }

private:
    // From the tree's materials to the scene's.
    using Listed = std::map<MaterialIndex, MaterialIndex>;

    MaterialIndex material_of(const Part& part, const std::string& label, Listed& listed) {
        const auto [entry, is_new] = listed.try_emplace(part.material, scene_.materials.size());
        if (is_new) scene_.materials.push_back(export_material(tree_, part, label, options_));
        ExportMaterial& material = scene_.materials[entry->second];
        material.is_two_sided |= part.state.is_two_sided;
        material.is_cut_out |= part.state.alpha_test;
        return entry->second;
    }

    void merge(ExportNode& node, int lod, std::size_t first_material, const std::string& label) {
        const Document& document = tree_.document;
        Atlased one = as_atlas(node.parts, scene_.materials, label,
                               lod == 0 ? document.lod.texture_size : atlas_side_of(document, lod),
                               options_.fit_maps ? 2 : 1);
        one.material.name = scene_.name + '_' + label;
        one.material.surface.name = label;
        one.part.material = first_material;
        scene_.materials.resize(first_material);
        scene_.materials.push_back(one.material);
        node.parts = {one.part};
    }

    const Tree& tree_;
    Format format_;
    const ExportOptions& options_;
    ExportScene& scene_;
    Listed listed_;
};

ExportSkin export_skin(const Tree& tree, int lod, const std::string& name) {
    // One turn of Blender's default timeline, so that the loop is seamless there as it comes.
    constexpr int kUsualFrames = 250;
    Scene weather = tree.document.scene;
    const int frames =
        weather.wind_loop > 0
            ? std::max(round_to_int(weather.wind_loop * ExportSkin::kFramesASecond), 2)
            : kUsualFrames;
    weather.wind_loop = static_cast<float>(frames) / ExportSkin::kFramesASecond;
    ExportSkin skin{name + "_rig", rig_of_lod(tree, lod), *tree.sway};
    skin.rest = rest_pose(skin.rig);
    const std::vector<Lever> levers = levers_of(skin.rig, *tree.skeleton, skin.sways);
    skin.frames.resize(frames);
    for_each_chunk(frames, 1, [&](Chunk frame) {
        skin.frames[frame.index] =
            pose_in_wind(skin.rig, skin.sways, levers, weather,
                         static_cast<float>(frame.index) / ExportSkin::kFramesASecond);
    });
    return skin;
}

}  // namespace

std::vector<Part> parts_in_file(const Tree& tree, int lod, Format format,
                                const ExportOptions& options) {
    const bool is_instanced = options.instances && lod == 0;
    std::vector<Part> parts;
    // An instance costs the same in any form.
    for (const Part& own : tree.geometry.lod(lod).parts)
        parts.push_back(
            part_for_format(tree, is_instanced ? own.in_form(Forms::kModelled) : own, format));
    const std::optional<FileCosts> costs = costs_of(format);
    if (lod > 0 || is_instanced || !costs) return parts;
    // The formats agree on their triangles, unless one must be lighter still.
    if (const auto usual = costs_of(Format::glb); usual && format == Format::obj)
        lighten_for_file(tree, *usual, parts);
    lighten_for_file(tree, *costs, parts);
    if (!costs->has_cut_outs) thin_to_budget(parts, tree.document.lod.full_budget);
    return parts;
}

std::vector<int> lods_to_export(const Tree& tree, const ExportOptions& options) {
    std::vector<int> lods;
    for (int lod = options.skip_full ? 1 : 0; lod < tree.geometry.lod_count(); ++lod) {
        if (options.lod.value_or(lod) == lod) lods.push_back(lod);
    }
    return lods;
}

float distance_of_lod(const Tree& tree, int lod, const ExportOptions& options) {
    return number_in_files(lod, options) == 0
               ? 0
               : start_of_lod(tree.geometry, tree.document.render, lod);
}

ExportScene build_export_scene(const Tree& tree, std::span<const int> lods, Format format,
                               const ExportOptions& options) {
    ExportScene scene{.name = identifier(tree.document.name)};
    scene.has_instances = options.instances;
    if (options.skeleton) {
        scene.centre_lines = plant_lines_of(tree);
        return scene;
    }
    if (options.wind == WindForm::data)
        scene.wind_data = std::make_shared<WindData>(tree, lods_to_export(tree, options));
    scene.wind_set = options.wind_uv_set();
    NodeLister lister(tree, format, options, scene);
    for (const int lod : lods) lister.add_lod(lod, lods.size() > 1);
    scene.radius = tree.geometry.radius;
    if (options.occlusion) scene.shade = tree.occlusion;
    scene.has_own_colours = options.vertex_colours;
    for (ExportMaterial& material : scene.materials) {
        if (scene.has_own_colours &&
            !(options.imposter && material.name.ends_with(kImposterMaterial)))
            material.colour.form = ExportImage::Form::grey;
    }
    for (ExportMaterial& material : scene.materials) choose_encoding(material, options);
    const Target usual = format == Format::fbx ? Target::unreal : Target::godot;
    // Of a set of files, only the first needs them.
    if (options.collision && (options.lod || number_in_files(lods[0], options) == 0))
        scene.colliders = colliders_of(
            tree.document.style.is_on() ? stylised_wood(tree) : *tree.skeleton, scene.nodes[0].name,
            options.target == Target::none ? usual : options.target);
    if (options.wind != WindForm::bones) return scene;
    // LODs that share a file share the first one's bones.
    scene.skin = export_skin(tree, lods[0], scene.name);
    return scene;
}

}  // namespace tw
