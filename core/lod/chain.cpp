#include "core/lod/chain.h"

#include <bit>

#include "core/base/jobs.h"
#include "core/lod/billboards.h"
#include "core/lod/lod_maker.h"

namespace tw {
namespace {

// `full` is drawn when it is first needed.
void measure_match(const Tree& tree, std::span<const Part> subject, const Silhouette& own,
                   Silhouette& full, Lod& detail) {
    if (full.sides.empty()) full = silhouette_of(tree, subject);
    detail.match = match_of(own.sides, full.sides);
    detail.match_from_above = match_of(own.top, full.top);
}

Lod lod_of_chain(LodMaker& maker, const Document& document, int lod, bool is_baked,
                 const ChainOptions& options) {
    const std::size_t budget = budgets_of(document)[lod - 1];
    if (!is_baked) return options.only_lod == 0 ? maker.make(budget, std::nullopt) : Lod();
    return maker.make(budget, atlas_side_of(document, lod) / (options.is_for_crowd ? 2 : 1));
}

}  // namespace

std::vector<std::size_t> budgets_of(const Document& document) {
    constexpr float kLeast = 20;
    std::vector<std::size_t> budgets;
    budgets.reserve(document.lod.budgets.size());
    for (const int budget : document.lod.budgets)
        budgets.push_back(static_cast<std::size_t>(
            std::max(kLeast, static_cast<float>(budget) * square(document.lod.density))));
    return budgets;
}

// The side is halved at half the largest budget, and quartered at a fifth, as those are seen from
// further off. A climber has cards in place of its billboard.
int atlas_side_of(const Document& document, int lod) {
    const std::vector<std::size_t> budgets = budgets_of(document);
    if (lod == billboard_lod(document))
        return 2 * static_cast<int>(std::bit_floor<unsigned>(document.lod.billboard_size));
    const std::size_t times = std::ranges::max(budgets) / budgets.at(lod - 1);
    return static_cast<int>(std::bit_floor<unsigned>(document.lod.texture_size)) / (times < 2 ? 1
                                                                                    : times < 5
                                                                                        ? 2
                                                                                        : 4);
}

TreePtr with_chain(const Tree& tree, const ChainOptions& options) {
    const LodSettings& settings = tree.document.lod;
    const auto is_baked = [&](int lod) {
        // The last mesh casts the billboard's shadow.
        const int wanted = options.only_lod.value_or(lod);
        return wanted == lod || (wanted == lod + 1 && wanted == billboard_lod(tree.document));
    };
    const std::vector<std::size_t> budgets = budgets_of(tree.document);
    auto result = std::make_shared<Tree>(tree);
    Geometry& geometry = result->geometry;
    geometry.lods.resize(1);
    geometry.billboards.reset();

    std::erase_if(result->materials, [](const Material& material) { return material.is_baked; });
    const std::vector<Part> subject =
        options.only_lod == 0 ? geometry.lods[0].parts : subject_of(tree);
    const bool baked = is_baked(billboard_lod(tree.document));
    LodMaker maker(*result, subject, options.stop);
    LooseBillboards pictures;
    side_by_side(
        [&] {
            for (int lod = 1; lod <= std::ssize(budgets) && !options.stop.stop_requested(); ++lod)
                geometry.lods.push_back(
                    lod_of_chain(maker, tree.document, lod, is_baked(lod), options));
        },
        [&] { pictures = make_billboards(tree, subject, baked, options.stop); });
    if (options.stop.stop_requested()) return nullptr;
    const auto billboards = std::make_shared<Billboards>(pictures.add_to(*result));
    // A picture through the middle of a climber would stand inside its building.
    if (tree.document.is_climber()) {
        constexpr std::size_t kFarTriangles = 500;
        billboards->lies_on_set = true;
        billboards->crossed = maker.make(
            std::min(kFarTriangles, budgets.empty() ? kFarTriangles : budgets.back()),
            baked ? std::optional(atlas_side_of(tree.document, billboard_lod(tree.document)))
                  : std::nullopt);
    }
    Silhouette full;
    for (int lod = 1; options.measures && lod < std::ssize(geometry.lods); ++lod) {
        Lod& detail = geometry.lods[lod];
        const bool is_full =
            std::ranges::equal(detail.parts, geometry.lods[0].parts, {}, &Part::mesh, &Part::mesh);
        if (options.stop.stop_requested()) return nullptr;
        if (is_baked(lod) && !is_full)
            measure_match(*result, subject, silhouette_of(*result, detail.parts), full, detail);
    }
    if (options.measures && baked)
        measure_match(*result, subject,
                      billboards->lies_on_set ? silhouette_of(*result, billboards->crossed.parts)
                                              : silhouette_of(*result, *billboards),
                      full, billboards->crossed);
    geometry.billboards = billboards;

    for (int lod = 0; settings.bones > 0 && lod < std::ssize(geometry.lods); ++lod)
        geometry.lods[lod].rig = std::make_shared<Rig>(rig_of_lod(tree, lod));
    return result;
}

Rig rig_of_lod(const Tree& tree, int lod) {
    return make_rig(*tree.skeleton, std::max(tree.document.lod.bones >> std::max(lod - 1, 0), 2));
}

TreePtr with_chain_of(const Tree& tree, const Tree& donor) {
    auto result = std::make_shared<Tree>(tree);
    result->geometry = donor.geometry;
    result->materials = donor.materials;
    result->adopt(tree.document);
    return result;
}

}  // namespace tw
