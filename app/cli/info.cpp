// treewright info
#include "app/cli/commands.h"
#include "core/base/geometry/flat_part.h"
#include "core/base/jobs.h"
#include "core/base/params/json.h"
#include "core/base/params/values.h"
#include "core/base/text.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/export/scene/build_scene.h"
#include "core/lod/chain.h"
#include "core/scene/lod_select.h"
#include "core/structure/generators.h"
#include "core/structure/measure.h"
#include "core/tree/cover.h"

namespace tw::cli {
namespace {

Box exact_bounds(const Lod& lod) {
    Box box;
    for (const Part& part : lod.parts) {
        const FlatPart flat(part);
        constexpr std::size_t kChunk = 16384;
        std::vector<Box> boxes(chunk_count(flat.corner_count(), kChunk));
        for_each_chunk(flat.corner_count(), kChunk, [&](Chunk chunk) {
            for (std::size_t corner = chunk.begin; corner < chunk.end; ++corner)
                boxes[chunk.index].add(flat.corner(corner).position);
        });
        for (const Box& own : boxes) box.add(own);
    }
    return box;
}

// The bark's textures change no count, and the size by only a millimetre of relief.
Document with_least_bark(Document document) {
    for (const char* key : {"bark.resolution", "wood.texture_size"})
        param_at(key).set(document, nearest_allowed(param_at(key), 0));
    return document;
}

// A plain leaf's card may show a sprig of them.
std::size_t blade_count(const Tree& tree) {
    std::size_t count = 0;
    for (const Part& part : tree.geometry.lods[0].parts)
        count += !part.placements
                     ? 0
                     : part.copies() * (part.is_plain_leaf() ? tree.plain_leaf_of(part).look.sprig
                                                             : part.blades);
    return count;
}

// The full tree's are those of its GLB.
std::size_t triangles_of(const Tree& tree, int lod) {
    return lod > 0 ? tree.geometry.lod(lod).triangle_count()
                   : Lod{parts_in_file(tree, 0, Format::glb, {})}.triangle_count();
}

std::string as_json(const Tree& tree, const Figures& figures, const Description& description) {
    Json info{
        {"name", tree.document.name}, {"generator", descriptor_of(tree.document.generator).name},
        {"seed", tree.document.seed}, {"scale", tree.skeleton->scale},
        {"height", figures.height},   {"crown_width", figures.crown_width},
        {"levels", Json::array()},    {"leaves", tree.leaf_count()},
    };
    const Vec3 size = exact_bounds(tree.geometry.lods[0]).size();
    info["species"] = tree.document.species;
    info["blades"] = blade_count(tree);
    info["trunk_diameter"] = figures.trunk_diameter;
    info["wood_volume"] = figures.wood_volume;
    info["leaf_area"] = leaf_area_of(tree);
    info["size"] = {size.x, size.y, size.z};
    for (const LevelFigures& level : figures.levels)
        info["levels"].push_back({{"stems", level.stems}, {"length", level.length}});
    for (int lod = 0; lod < tree.geometry.lod_count(); ++lod) {
        const Lod& detail = tree.geometry.lod(lod);
        info["lods"].push_back({{"triangles", triangles_of(tree, lod)},
                                {"bones", detail.rig ? detail.rig->bones.size() : 0},
                                {"billboard", tree.geometry.is_billboard(lod)}});
    }
    for (const auto& [name, fact] : description.facts) info[name] = fact;
    return to_text(info);
}

std::string as_text(const Tree& tree, const Figures& figures) {
    std::string text =
        fmt::format("{}, seed {}\nHeight       {:.2f} m\nCrown width  {:.2f} m\n",
                    tree.document.name, tree.document.seed, figures.height, figures.crown_width);
    text += fmt::format(
        "Trunk        {:.3f} m across\nWood         {:.4g} m³\nLeaf area    {:.4g} m²\n",
        figures.trunk_diameter, figures.wood_volume, leaf_area_of(tree));
    for (std::size_t i = 0; i < figures.levels.size(); ++i) {
        text += fmt::format("Level {:<6} {} stems, {:.1f} m\n", i,
                            with_commas(figures.levels[i].stems), figures.levels[i].length);
    }
    text += fmt::format("Leaves       {}\n", with_commas(tree.leaf_count()));
    for (int lod = 0; lod < tree.geometry.lod_count(); ++lod) {
        text += fmt::format("{:<12} {} triangles\n", name_of_lod(tree.geometry, lod),
                            with_commas(triangles_of(tree, lod)));
    }
    return text;
}

}  // namespace

Result<> run_info(const Options& options, const Console& console) {
    const Result<Document> document = chosen_document(options, console);
    if (!document) return document.error();
    const Result<Description> description = describe_generator(*document);
    if (!description) return fail("{}: {}", options.tree, description.error().message);
    console.warn(description->why_empty);
    TreePtr tree = std::make_shared<Tree>(Tree{*document, std::make_shared<Skeleton>(), {{Lod{}}}});
    if (description->why_empty.empty()) {
        Builder builder = chosen_builder(options);
        const Result<TreePtr> full = chosen_tree(options, with_least_bark(*document), builder);
        if (!full) return full.error();
        console.warn(warnings_of(**full));
        tree = with_chain(**full, {.only_lod = 0});
    }
    Figures figures = measure(*tree->skeleton);
    // The stem of an agave or a grass says nothing of its size.
    if (const Box box = is_trunkless(*document) ? exact_bounds(tree->geometry.lods[0]) : Box();
        !box.empty()) {
        figures.height = box.upper.y;
        figures.crown_width = std::max(box.size().x, box.size().z);
    }
    console.out << (options.json ? as_json(*tree, figures, *description) : as_text(*tree, figures));
    return {};
}

}  // namespace tw::cli
