#include "core/lod/chain.h"

#include <bit>

#include "core/geometry/form_budget.h"
#include "core/lod/billboards.h"
#include "core/lod/cards.h"
#include "core/lod/silhouette.h"

namespace tw {
namespace {

class LodMaker {
public:
    // The materials that it bakes are added to `tree`.
    LodMaker(Tree& tree, std::stop_token stop) : tree_(tree), stop_(std::move(stop)), bark_(tree) {}

    // Without `atlas_side` it is planned but not baked.
    Lod make(std::size_t budget, std::optional<int> atlas_side) {
        constexpr std::size_t kMostKeptTenths = 7;
        // Organs may fit in a lighter form. If not, they go on cards as they are in the full tree.
        Lod full = tree_.geometry.lods[0];
        const auto organs =
            std::ranges::stable_partition(full.parts, [](const Part& part) { return !part.forms; });
        if (full.triangle_count() > budget) {
            const std::size_t rest = Lod{{full.parts.begin(), organs.begin()}}.triangle_count();
            const std::size_t allowed =
                std::max(budget * kMostKeptTenths / 10, budget - std::min(rest, budget));
            fit_forms(organs, allowed);
            spend_on_forms(organs, allowed);
        }
        // Files give leaves that face the camera two cards each, and must keep to the budget too.
        std::size_t all = 0;
        std::size_t leaf_triangles = 0;
        for (const Part& part : full.parts) {
            const std::size_t triangles = FlatPart(part).triangle_count();
            all += triangles;
            leaf_triangles += part.placements ? triangles : 0;
        }
        if (all <= budget) return {full.parts};
        // A palm's few fronds are better kept than copied.
        const bool keeps_leaves = leaf_triangles <= budget * kMostKeptTenths / 10;
        if (keeps_leaves) budget -= leaf_triangles;

        const std::size_t for_bark = budget * (keeps_leaves ? 85 : 30) / 100;
        // A palm or a cactus has no thin branches to share with.
        constexpr std::size_t kFewStems = 16;
        bark_.fuse(tree_, tree_.skeleton->stems.size() < kFewStems ? for_bark : for_bark * 3 / 5,
                   atlas_side
                       ? std::optional(std::min(*atlas_side, tree_.document.wood.texture_size) / 2)
                       : std::nullopt,
                   stop_);
        bark_.fit(for_bark);
        const std::span<const Part> on_cards =
            std::span(organs_).first(keeps_leaves ? 0 : organs_.size());
        std::vector<CardElement> elements = card_elements_of(tree_, bark_, on_cards);
        if (const std::size_t most = elements.size() * kTrianglesACluster;
            most + bark_.triangle_count() < budget) {
            // Even a pair of cards for each element leaves triangles over.
            bark_.fit(budget - most);
            elements = card_elements_of(tree_, bark_, on_cards);
        }
        const std::vector<Cluster> clusters = cluster_elements(
            elements, (budget - bark_.triangle_count()) / kTrianglesACluster, stop_);
        if (stop_.stop_requested()) return {};

        Lod detail{bark_.parts()};
        if (keeps_leaves)
            std::ranges::copy_if(full.parts, std::back_inserter(detail.parts),
                                 [](const Part& part) { return part.placements != nullptr; });
        if (clusters.empty()) {
            if (atlas_side) detail.match = match_to_full(silhouette_of(tree_, detail.parts));
            return detail;
        }
        const Cards cards(tree_, on_cards, clusters, atlas_side, stop_);
        Part& part = detail.parts.emplace_back(cards.part(1, tree_.add_material(cards.material())));
        if (atlas_side) match_cover(cards, part, detail);
        return detail;
    }

    SilhouetteMatch match_to_full(const Silhouette& silhouette) {
        if (full_.cells.empty()) full_ = silhouette_of(tree_, tree_.geometry.lods[0].parts);
        return match_of(silhouette, full_);
    }

private:
    // Flat cards hide a little more or less than what they stand for. The secant method finds the
    // size at which they hide the same, within what leaves the leaves looking themselves.
    void match_cover(const Cards& cards, Part& part, Lod& detail) {
        constexpr int kMostTries = 4;
        float scale = 1;
        float slope = 0.8F;
        Vec2 last(0);  // A scale, and the cover that it gave.
        for (int tries = 1; !stop_.stop_requested(); ++tries) {
            detail.match = match_to_full(silhouette_of(tree_, detail.parts));
            const float cover = detail.match.cover;
            if (tries > 1) slope = std::max((cover - last.y) / (scale - last.x), 0.05F);
            last = {scale, cover};
            scale = std::clamp(scale + (1 - cover) / slope, 0.75F, 1.4F);
            if (tries == kMostTries || std::abs(cover - 1) < 0.006F || scale == last.x) return;
            part = cards.part(scale, part.material);
        }
    }

    Tree& tree_;
    std::stop_token stop_;
    CoarseBark bark_;
    std::vector<Part> organs_ = organs_for_cards(tree_);
    Silhouette full_;
};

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

    std::erase_if(result->materials, [](const Material& material) { return material.is_baked; });
    LodMaker maker(*result, options.stop);
    for (const std::size_t budget : budgets) {
        if (options.stop.stop_requested()) return nullptr;
        // LODs of less than half the largest budget are seen from twice as far.
        const int side = static_cast<int>(std::bit_floor<unsigned>(settings.texture_size)) /
                         (2 * budget > std::ranges::max(budgets) ? 1 : 2);
        geometry.lods.push_back(maker.make(
            budget, is_baked(geometry.lod_count()) ? std::optional(side) : std::nullopt));
    }
    const bool baked = is_baked(billboard_lod(tree.document));
    auto billboards = std::make_shared<Billboards>(make_billboards(*result, baked, options.stop));
    if (options.stop.stop_requested()) return nullptr;
    if (baked) billboards->crossed.match = maker.match_to_full(silhouette_of(*result, *billboards));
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
