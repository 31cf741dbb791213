#include "core/export/export.h"

#include <future>
#include "core/base/jobs.h"
#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/export/engine_files.h"
#include "core/export/output.h"
#include "core/export/scene/build_scene.h"
#include "core/export/scene/imposter.h"
#include "core/export/size_check.h"
#include "core/files/inputs.h"
#include "core/files/scans/cylinder_table.h"
#include "core/files/trees/arbaro.h"
#include "core/files/trees/library.h"
#include "core/files/trees/recipe.h"
#include "core/lod/chain.h"
#include "core/pipeline/build.h"
#include "core/structure/scan/cylinders.h"
#include "core/tree/in_set.h"
#include "core/wood/fused/solid.h"

namespace tw {
namespace {

Document with_texture_side(Document document, std::optional<int> side) {
    if (!side) return document;
    document.bark.resolution = *side;
    param_at("leaf.resolution").set(document, *side / 2);  // The texture holds four leaves.
    document.lod.texture_size = *side;
    document.wood.texture_size = *side;
    return document;
}

Result<TreePtr> solid_to_export(const Document& document, const ExportOptions& options,
                                const Progress& progress) {
    const Result<TreePtr> draft =
        build_tree(document, {.goal = BuildGoal::materials, .leaves = false});
    if (!draft) return draft.error();
    Result<Mesh> mesh =
        solid_wood(*(*draft)->skeleton, document, options.least_thickness, progress);
    if (!mesh) return mesh.error();
    const auto tree = std::make_shared<Tree>(**draft);
    tree->geometry.lods[0].parts = {
        {.material = tree->roles.old_bark, .mesh = std::make_shared<Mesh>(std::move(*mesh))}};
    return TreePtr(tree);
}

bool has_imposter(const Document& document, const ExportOptions& options) {
    const int last = billboard_lod(document);
    return options.imposter && options.lod.value_or(last) == last;
}

Result<TreePtr> full_tree_to_export(const Document& document, const ExportOptions& options,
                                    const Progress& progress, SeedsShare& share) {
    if (options.solid) return solid_to_export(document, options, progress);
    const bool needs_light = options.lod != 0 || options.max_size > 0 ||
                             options.wind != WindForm::none || options.occlusion ||
                             options.normals != FoliageNormals::own;
    const BuildGoal goal = options.skeleton ? BuildGoal::geometry
                           : needs_light    ? BuildGoal::lighting
                                            : BuildGoal::materials;
    Builder builder = share.first ? share.first->sister() : Builder({goal, options.leaves});
    Result<TreePtr> tree = builder.build(with_texture_side(document, options.texture_side()));
    if (tree && !share.first) share.first = std::make_shared<Builder>(builder.sister());
    return tree;
}

// Null if it was stopped.
TreePtr with_lower_lods(const TreePtr& full, const ExportOptions& options, ChainOptions chain) {
    if (options.solid || options.lod == 0) return full;
    chain.measures = false;
    TreePtr tree = with_chain(*full, chain);
    if (!tree || !has_imposter(tree->document, options)) return tree;
    return with_imposter(*tree, options, chain.only_lod != 0, chain.stop);
}

Warnings export_warnings(const Tree& tree, const ExportOptions& options) {
    const Document& document = tree.document;
    Warnings warnings = warnings_of(tree);
    if (document.scene.snow > 0 && !options.skeleton)
        warnings.emplace_back("snow is drawn by the viewport, and is not exported");
    if (options.wind == WindForm::bones && document.scene.wind == Vec3(0))
        warnings.emplace_back("scene.wind is 0, so the bones will not move");
    if (has_imposter(document, options) && options.shaders == EngineShaders::none)
        warnings.emplace_back("an imposter shows one side until it has its shader: add --shaders");
    return warnings;
}

Result<std::string> cylinder_text(const Document& document) {
    const Result<TreePtr> tree =
        Builder({.goal = BuildGoal::geometry, .leaves = false}).build_draft(document);
    if (!tree) return tree.error();
    return write_cylinders(scan::cylinders_of(*(*tree)->skeleton));
}

Result<Exported> export_without_mesh(const Document& document, Format format, const Path& path) {
    Exported exported{{path}};
    if (is_editable(format)) {
        if (Result<> saved = save_tree(document, path); !saved) return saved.error();
        return exported;
    }
    const Result<std::string> text = format == Format::cylinders
                                         ? cylinder_text(document)
                                         : write_arbaro_xml(document, exported.warnings);
    if (!text) return fail("cannot write {}: {}", path.string(), text.error().message);
    if (Result<> written = write_file(path, *text, inputs_of(document)); !written)
        return written.error();
    return exported;
}

struct MeshExport {
    const Document& document;
    Format format;
    Path path;
    Progress progress;
    SeedsShare& share;
    bool only_counts = false;

    Error cancelled() const {
        return fail("the export of {} was cancelled", path.filename().string());
    }
};

// Files that are complete, but do not yet have their names.
struct Drafted {
    std::shared_ptr<FileSet> files;
    Exported exported;
    ExportSize size;
};

Result<Drafted> draft(const MeshExport& job, const TreePtr& full, const ExportOptions& options,
                      const Progress& progress) {
    const std::vector<Path> paths = lod_files(full->document, job.path, options);
    const double building = options.lod == 0 ? 0.2 : 0.5;
    Drafted drafted{job.only_counts ? std::make_shared<FileSet>(FileSet::Counting())
                                    : std::make_shared<FileSet>(inputs_of(job.document))};
    FileSet& files = *drafted.files;
    const auto sisters = std::make_shared<SisterFiles>();
    EngineFiles engine_files(options);
    const auto write = [&](const Tree& tree, std::span<const int> lods,
                           const Path& file) -> Result<> {
        const Tree placed = moved_into_set(tree);
        ExportScene scene = build_export_scene(placed, lods, job.format, options);
        scene.recipe = recipe_for(job.document, file);
        const Output output{options,
                            file,
                            files,
                            progress.part((1 - building) / static_cast<double>(paths.size())),
                            job.share.family,
                            sisters,
                            job.share.encoder};
        engine_files.list(placed, scene, output);
        for (const ExportNode& node : scene.nodes)
            drafted.size.triangles.push_back(node.triangle_count());
        const Result<> written = info_of(job.format).write_mesh(scene, output);
        if (!written) return fail("cannot write {}: {}", file.string(), written.error().message);
        return {};
    };
    // The full tree's file is mostly a wait for the disk, and the other LODs are baked meanwhile.
    // The wind's table needs them first.
    const bool starts_early = paths.size() > 1 && !options.skip_full && thread_count() > 1 &&
                              options.wind != WindForm::data;
    std::future<Result<>> first_file =
        std::async(starts_early ? std::launch::async : std::launch::deferred, [&] {
            Result<> written = write(*full, std::array{0}, paths[0]);
            if (written && !progress.cancelled()) files.settle();
            return written;
        });
    const TreePtr tree = with_lower_lods(full, options, {options.lod, progress.stop_token()});
    if (Result<> written = starts_early ? first_file.get() : Result<>(); !written)
        return written.error();
    if (progress.cancelled()) return job.cancelled();
    progress.advance(building);

    const std::vector<int> lods = lods_to_export(*tree, options);
    const std::size_t together = options.one_file ? lods.size() : 1;
    for (std::size_t i = starts_early ? 1 : 0;
         i < lods.size() && !progress.cancelled() && !files.failed(); i += together) {
        if (Result<> written = write(*tree, {&lods[i], together}, paths[i]); !written)
            return written.error();
    }
    if (progress.cancelled()) return job.cancelled();
    drafted.exported = {paths, export_warnings(*tree, options)};
    add_new(drafted.exported.warnings, engine_files.add_to(files, job.path));
    if (files.failed()) return files.commit().error();
    drafted.size.bytes = files.bytes();
    drafted.size.of_textures = sisters->texture_bytes;
    return drafted;
}

Result<Drafted> draft_within_size(const MeshExport& job, const TreePtr& full,
                                  const ExportOptions& options) {
    Drafted best;
    double share = 1;
    const auto trial = [&](const LodSettings& lod,
                           const ExportOptions& lighter) -> Result<ExportSize> {
        const auto tree = std::make_shared<Tree>(*full);
        tree->document.lod = lod;
        const Result<Drafted> drafted = draft(job, tree, lighter, job.progress.part(share /= 2));
        if (!drafted) return drafted.error();
        if (static_cast<double>(drafted->size.bytes) <= options.max_size * kMegabyte &&
            drafted->size.bytes > best.size.bytes)
            best = *drafted;
        return drafted->size;
    };
    const Result<> fitted =
        fit_to_size(job.document, full->geometry.lods[0].triangle_count(), options, trial);
    if (!fitted) return fitted.error();
    job.progress.advance(share);
    return best;
}

Result<Drafted> draft_mesh(const MeshExport& job, ExportOptions options) {
    const Document& document = job.document;
    // A picture through the middle of a climber would stand inside its building.
    if (document.is_climber()) options.imposter = false;
    if (options.wind == WindForm::bones && document.lod.bones == 0)
        return fail("cannot write {}: lod.bones is 0, which leaves none for the wind. Try 128",
                    job.path.string());
    if (Result<> fits =
            options.max_size > 0 ? Result<>() : check_size_early(document, job.format, options);
        !fits)
        return fail("cannot write {}: {}", job.path.string(), fits.error().message);
    const Result<TreePtr> full = full_tree_to_export(document, options, job.progress, job.share);
    if (!full) return full.error();
    if (Result<> read = (*full)->files.result(); !read) return read.error();
    if (job.progress.cancelled()) return job.cancelled();
    return options.max_size > 0 ? draft_within_size(job, *full, options)
                                : draft(job, *full, options, job.progress);
}

Result<Exported> export_mesh(const MeshExport& job, const ExportOptions& options) {
    Result<Drafted> drafted = draft_mesh(job, options);
    if (!drafted) return drafted.error();
    if (Result<> written = drafted->files->commit(); !written) return written.error();
    add_new(drafted->exported.warnings, retire_longer_chain(job.path, drafted->exported.files));
    return drafted->exported;
}

}  // namespace

Result<Exported> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options, const Progress& progress) {
    SeedsShare share;
    if (const Result<Format> format = format_of(path); format && is_mesh(*format))
        share.family = family_of(path, lod_files(document, path, in_force(options, *format)));
    return export_seed(document, path, options, progress, share);
}

Result<Exported> export_seed(const Document& document, const Path& path,
                             const ExportOptions& options, const Progress& progress,
                             SeedsShare& share) {
    const Result<Format> format = format_of(path);
    if (!format) return format.error();
    if (is_mesh(*format))
        return export_mesh({document, *format, path, progress, share}, in_force(options, *format));
    progress.advance(1);
    return export_without_mesh(document, *format, path);
}

std::vector<Path> lod_files(const Document& document, const Path& path,
                            const ExportOptions& options) {
    if (options.lod || options.one_file) return {path};
    std::vector<Path> files;
    for (int lod = 0; lod <= number_in_files(billboard_lod(document), options); ++lod)
        files.push_back(with_suffix(path, fmt::format("_LOD{}", lod)));
    return files;
}

Result<ExportSize> measure_export(const Document& document, const ExportChoices& choices,
                                  const Progress& progress) {
    if (!is_mesh(choices.format)) return ExportSize();
    // A writer may need room for its work beside the file.
    const Path path =
        std::filesystem::temp_directory_path() /
        fmt::format("{}{}", identifier(document.name), info_of(choices.format).extension);
    SeedsShare share{{path}};
    const Result<Drafted> drafted =
        draft_mesh({document, choices.format, path, progress, share, true},
                   in_force(choices.options, choices.format));
    if (!drafted)
        return Error{
            replaced(drafted.error().message, fmt::format("cannot write {}: ", path.string()), "")};
    return drafted->size;
}

}  // namespace tw
