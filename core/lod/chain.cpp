#include "core/lod/chain.h"

#include <bit>

#include "core/lod/billboards.h"
#include "core/lod/lod_maker.h"

namespace tw {

std::vector<std::size_t> budgets_of(const Document& document) {
    constexpr float kLeast = 20;
    std::vector<std::size_t> budgets;
    budgets.reserve(document.lod.budgets.size());
    for (const int budget : document.lod.budgets)
        budgets.push_back(static_cast<std::size_t>(
            std::max(kLeast, static_cast<float>(budget) * square(document.lod.density))));
    return budgets;
}

// LODs of less than half the largest budget are seen from twice as far, and of a fifth, from more.
int atlas_side_of(const Document& document, int lod) {
    const std::vector<std::size_t> budgets = budgets_of(document);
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
    LodMaker maker(*result, options.stop);
    for (const std::size_t budget : budgets) {
        if (options.stop.stop_requested()) return nullptr;
        const int lod = geometry.lod_count();
        geometry.lods.push_back(
            maker.make(budget, is_baked(lod) ? std::optional(atlas_side_of(tree.document, lod))
                                             : std::nullopt));
    }
    const bool baked = is_baked(billboard_lod(tree.document));
    auto billboards = std::make_shared<Billboards>(make_billboards(*result, baked, options.stop));
    if (options.stop.stop_requested()) return nullptr;
    if (baked) maker.compare(silhouette_of(*result, *billboards), billboards->crossed);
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
