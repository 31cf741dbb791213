// treewright info
#include "app/cli/commands.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "core/params/table.h"
#include "core/skeleton/measure.h"

namespace tw::cli {
namespace {

std::string as_json(const Tree& tree, const Figures& figures) {
    const Param& generator = param_at("generator");
    Json info{
        {"name", tree.document.name},
        {"generator", to_json(generator, generator.get(tree.document))},
        {"seed", tree.document.seed},
        {"scale", tree.skeleton->scale},
        {"height", figures.height},
        {"crown_width", figures.crown_width},
        {"levels", Json::array()},
        {"leaves", tree.leaf_count()},
    };
    for (const LevelFigures& level : figures.levels)
        info["levels"].push_back({{"stems", level.stems}, {"length", level.length}});
    for (const Lod& lod : tree.geometry.lods)
        info["lods"].push_back({{"triangles", lod.triangle_count()}});
    return to_text(info);
}

std::string as_text(const Tree& tree, const Figures& figures) {
    std::string text =
        fmt::format("{}, seed {}\nHeight       {:.2f} m\nCrown width  {:.2f} m\n",
                    tree.document.name, tree.document.seed, figures.height, figures.crown_width);
    for (std::size_t i = 0; i < figures.levels.size(); ++i) {
        text += fmt::format("Level {:<6} {} stems, {:.1f} m\n", i,
                            with_commas(figures.levels[i].stems), figures.levels[i].length);
    }
    text += fmt::format("Leaves       {}\n", with_commas(tree.leaf_count()));
    for (std::size_t i = 0; i < tree.geometry.lods.size(); ++i) {
        text += fmt::format("LOD {:<8} {} triangles\n", i,
                            with_commas(tree.geometry.lods[i].triangle_count()));
    }
    return text;
}

}  // namespace

Result<> run_info(const Options& options, const Console& console) {
    const Result<TreePtr> tree = chosen_tree(options, Parts::geometry, console);
    if (!tree) return tree.error();
    const Figures figures = measure(*(*tree)->skeleton);
    console.out << (options.json ? as_json(**tree, figures) : as_text(**tree, figures));
    return {};
}

}  // namespace tw::cli
