#include "core/pipeline/build.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/generators/registry.h"
#include "core/geometry/form_budget.h"
#include "core/geometry/simplify.h"
#include "core/io/obj_model.h"
#include "core/mesh/seating.h"
#include "core/skeleton/ranking.h"
#include "core/skeleton/steps.h"
#include "core/skeleton/vines.h"
#include "core/table/table.h"
#include "core/tree/assembly.h"

namespace tw {
namespace {

bool is_outlined(const Document& document) {
    return document.leaf.form == LeafForm::outline && main_layer(document.layers) < 0;
}

// Adds the stages that depend on those given.
Stages with_dependents(Stages stale, const Document& document, const Document& before) {
    if ((main_layer(document.layers) < 0) != (main_layer(before.layers) < 0))
        stale |= stage::kSkeleton | stage::kLeafTexture;
    if (vine_settings(document.layers) != vine_settings(before.layers)) stale |= stage::kSkeleton;
    if (is_fused(document) != is_fused(before) ||
        (document.wood.foot_height > 0 && document.bark.tile_size != before.bark.tile_size))
        stale |= stage::kBarkTexture;
    if (is_fused(document) && (stale & stage::kBarkTexture) != 0) stale |= stage::kBark;
    if ((stale & stage::kLeafTexture) != 0 && !document.layers.empty()) stale |= stage::kFoliage;
    if ((stale & stage::kSkeleton) != 0) stale |= stage::kBark | stage::kFoliage;
    if ((stale & stage::kLeafTexture) != 0 && is_outlined(document)) stale |= stage::kFoliage;
    return stale;
}

void list_materials(const BarkMaterials& bark, const LeafMaterial& foliage, Tree& tree) {
    const auto add = [&](Material material, const char* name) {
        material.name = name;
        return tree.add_material(std::move(material));
    };
    tree.materials.clear();
    tree.roles = {add(bark.old_bark, "bark"), add(bark.twigs, "twig_bark"),
                  add(foliage.leaves, "leaves")};
}

}  // namespace

Result<TreePtr> Builder::build(const Document& document, Stages forced) {
    const Result<TreePtr> draft = build_draft(document, forced);
    return draft && (*draft)->is_draft ? finish() : draft;
}

Result<TreePtr> Builder::finish(const std::stop_token& stop) {
    Cache next = last_;
    Tree& tree = next.tree;
    std::optional<FusedWood> fused =
        fuse_wood(*tree.skeleton, tree.document, *tree.bark_tiles,
                  {.texture_side = tree.document.wood.texture_size, .stop = stop});
    if (!fused) return TreePtr();
    next.fused = std::make_shared<FusedWood>(std::move(*fused));
    tree.is_draft = false;
    const std::string name = tree.materials[tree.roles.fused].name;
    (tree.materials[tree.roles.fused] = next.fused->material).name = name;
    if (Result<> made = make_geometry(next, stage::kBark); !made) return made.error();
    if (Result<> made = make_coarse_wood(next); !made) return made.error();
    last_ = std::move(next);
    return TreePtr(std::make_shared<Tree>(last_.tree));
}

Result<TreePtr> Builder::build_draft(const Document& document, Stages forced) {
    const Stages changed =
        last_.tree.skeleton ? changed_stages(last_.tree.document, document) : stage::kAll;
    const Stages stale = with_dependents(changed | forced, document, last_.tree.document);
    Cache next = last_;
    next.tree.document = document;
    if ((stale & stage::kBark) != 0) next.fused.reset();

    // The skeleton comes first, so that an oversized tree is refused before textures are painted.
    Stopwatch watch;
    if ((stale & stage::kSkeleton) != 0) {
        if (Result<> made = make_skeleton(next); !made) return made.error();
    }
    const double skeleton_ms = watch.lap_ms();
    if (Result<> made = make_materials(next, stale); !made) return made.error();
    watch.lap_ms();
    if (Result<> made = make_geometry(next, stale); !made) return made.error();
    if ((stale & stage::kBark) != 0) next.tree.geometry_ms = skeleton_ms + watch.lap_ms();
    if (Result<> made = make_view_aids(next, stale); !made) return made.error();
    last_ = std::move(next);
    return TreePtr(std::make_shared<Tree>(last_.tree));
}

Result<> Builder::make_skeleton(Cache& next) {
    const std::shared_ptr<Skeleton> skeleton = skeletons_.take();
    next.tree.skeleton = skeleton;
    next.tree.advice.clear();
    const Document& document = next.tree.document;
    const std::vector<SkeletonStep> steps = steps_for(document);
    const auto after = [&](std::size_t done) -> Skeleton& {
        return done == steps.size() ? *skeleton : unfinished_[done % 2];
    };
    Generate& generate = generators_[document.generator];
    if (!generate) generate = descriptor_of(document.generator).make_generate();
    if (Result<> made = generate(without_plain_leaves(document), after(0), next.tree.advice); !made)
        return made;
    StepReport report;
    for (std::size_t step = 0; step < steps.size(); ++step)
        steps[step](after(step), after(step + 1), report);
    next.tree.lost_edits = std::move(report.lost_edits);
    if (Result<> fits = check_limit(kStemLimit, skeleton->stems.size()); !fits) return fits;
    const Vec3 reach = glm::max(-skeleton->bounds.lower, skeleton->bounds.upper);
    if (glm::all(glm::lessThanEqual(reach, Vec3(kMostReach)))) return {};
    return too_far("a smaller scale or shorter branches");
}

Result<> Builder::make_materials(Cache& next, Stages stale) const {
    Tree& tree = next.tree;
    const Document& document = tree.document;
    const bool wanted = options_.goal >= BuildGoal::materials;
    if ((stale & stage::kLeafTexture) != 0) {
        next.leaf_model.reset();
        next.model_warnings.clear();
        if (!document.leaf.mesh.empty()) {
            Result<Mesh> model = load_leaf_model(document.leaf.mesh);
            if (model)
                next.leaf_model = std::make_shared<Mesh>(
                    document.leaf.fit ? seated(*model, Seating::leaf) : *model);
            if (!model)
                next.model_warnings = {"leaf.mesh: " + model.error().message +
                                       ". Using the generated leaf"};
        }
        next.foliage = {};
    }
    // Side by side, as each has steps that use only one core.
    for_each_chunk(2, 1, [&](Chunk which) {
        if (which.index == 0 && main_layer(document.layers) < 0 && !next.foliage.leaves.colour &&
            (wanted || is_outlined(document) || document.leaf.fit)) {
            next.foliage = make_leaf_material(
                document, next.leaf_model || document.leaf.form == LeafForm::berry, images);
        }
        if (which.index == 1 && wanted && (stale & stage::kBarkTexture) != 0)
            next.bark = make_bark_materials(document, images);
    });
    list_materials(next.bark, next.foliage, tree);
    list_wood_materials(next.bark, next.fused.get(), tree);
    tree.is_draft = tree.bark_tiles && !next.fused;

    tree.leaf_proportions = document.leaf.fit ? next.foliage.proportions : std::nullopt;
    tree.warnings = next.model_warnings;
    add_new(tree.warnings, next.foliage.warnings);
    add_new(tree.warnings, next.bark.warnings);

    if (Result<> made = next.layers.make_organs(document, {wanted, next.leaf_model.get(), images},
                                                (stale & stage::kLeafTexture) != 0);
        !made)
        return made;
    next.layers.list_materials(tree);
    tree.adopt(document);
    return {};
}

Result<> Builder::make_geometry(Cache& next, Stages stale) {
    Tree& tree = next.tree;
    if ((stale & stage::kBark) != 0) {
        Result<std::vector<Part>> wood =
            wood_.mesh(tree, bark_options(tree.document, *tree.skeleton), next.fused.get());
        if (!wood) return wood.error();
        next.wood = std::move(*wood);
    }
    if ((stale & (stage::kBark | stage::kFoliage)) == 0) return {};
    Result<LayerBuilder::Placed> organs = next.layers.place(tree);
    if (!organs) return organs.error();
    if (main_layer(tree.document.layers) < 0) {
        Part leaves = leaf_part(tree, next.leaf_model.get());
        if (!leaves.placements->empty()) organs->in_season.push_back(leaves);
        leaves.placements = {tree.skeleton, &tree.skeleton->leaves};
        organs->all_year.push_back(leaves);
    }
    tree.geometry = {{Lod{next.wood}}};
    measure_extent(*tree.skeleton, organs->all_year, tree.geometry);
    std::vector<Part>& parts = tree.geometry.lods[0].parts;
    std::ranges::copy_if(organs->in_season, std::back_inserter(parts),
                         [&](const Part& part) { return options_.leaves || !part.is_foliage(); });
    fit_forms(parts, tree.document.lod.full_budget);
    std::size_t triangles = 0;
    for (const Part& part : parts) triangles += part.placements ? part.triangle_count() : 0;
    return check_limit(kFoliageLimit, triangles);
}

Result<> Builder::make_view_aids(Cache& next, Stages stale) {
    Tree& tree = next.tree;
    if (options_.goal < BuildGoal::lighting) return {};
    if ((stale & stage::kSkeleton) != 0)
        tree.sway = std::make_shared<Buffer<Sway>>(plan_sway(*tree.skeleton));
    if ((stale & (stage::kFoliage | stage::kLeafTexture)) != 0) {
        tree.occlusion = std::make_shared<Occlusion>(
            measure_occlusion(*tree.skeleton, tree.geometry, tree.materials));
    }
    return (stale & stage::kBark) == 0 ? Result<>() : make_coarse_wood(next);
}

Result<> Builder::make_coarse_wood(Cache& next) {
    Tree& tree = next.tree;
    if (options_.goal < BuildGoal::draft) return {};
    constexpr std::size_t kDraftStems = 900;
    BarkOptions coarse = bark_options(tree.document, *tree.skeleton);
    coarse.tolerance *= 8;
    const std::vector<std::uint8_t> kept = thickest_stems(*tree.skeleton, kDraftStems);
    coarse.kept = kept;
    Result<std::vector<Part>> draft = coarse_wood_.mesh(tree, coarse, next.fused.get());
    if (!draft) return draft.error();
    constexpr std::size_t kDraftTriangles = 20000;
    if (next.fused)
        draft->front().mesh =
            std::make_shared<Mesh>(simplified(*next.fused->mesh, kDraftTriangles, 0.003F));
    tree.draft_bark = std::move(*draft);
    return {};
}

Result<TreePtr> build_tree(const Document& document, BuildOptions options) {
    return Builder(options).build(document);
}

}  // namespace tw
