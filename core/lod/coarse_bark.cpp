#include "core/lod/coarse_bark.h"

#include "core/base/geometry/simplify.h"
#include "core/lod/protection.h"
#include "core/structure/ranking.h"
#include "core/tree/wood_builder.h"

namespace tw {

CoarseBark::CoarseBark(const Tree& tree)
    : skeleton_(*tree.skeleton),
      roles_(tree.roles),
      options_(bark_options(tree.document, skeleton_)),
      finest_(options_.tolerance) {
    options_.keeps_width = true;
    // A stem shows by its area and by how open the crown is there; long ones cost more rings.
    std::vector<float> worth(skeleton_.stems.size());
    const Protection protection(tree);
    std::ranges::transform(skeleton_.stems, worth.begin(), [&](const Stem& stem) {
        const std::span<const Node> nodes = skeleton_.nodes_of(stem);
        const Node& middle = nodes[nodes.size() / 2];
        return (nodes[0].radius + middle.radius) * std::sqrt(stem.length) *
               (0.3F + (tree.occlusion ? tree.occlusion->openness_at(middle.position) : 0)) *
               protection.weight_of_stem(&stem - skeleton_.stems.data(), middle.position);
    });
    order_ = stems_by_worth(skeleton_, std::move(worth));
}

void CoarseBark::fuse(const Tree& tree, std::size_t budget, const std::stop_token& stop) {
    if (tree.fused)
        fused_ = fuse_wood(skeleton_, tree.document, *tree.bark, {.budget = budget, .stop = stop});
}

std::vector<Part> CoarseBark::with_dead_apart(std::span<const Part> tubes) const {
    std::vector<Part> parts;
    for (const Part& part : tubes) {
        std::array<std::vector<std::uint32_t>, 2> indices;
        for (const std::uint32_t index : indices_of(*part.mesh))
            indices
                .at(skeleton_.stems[anchor_stem(part.mesh->vertices[index].anchor)].is_dead ? 1 : 0)
                .push_back(index);
        for (const int dead : {0, 1}) {
            if (!indices.at(dead).empty())
                parts.push_back(
                    {.material = dead == 1 ? roles_.dead : part.material,
                     .mesh = std::make_shared<Mesh>(part_of_mesh(*part.mesh, indices.at(dead)))});
        }
    }
    return parts;
}

std::vector<Part> CoarseBark::parts() {
    std::vector<Part> parts = mesher_.mesh(roles_.limbs, roles_.twigs);
    if (roles_.dead != roles_.old_bark) parts = with_dead_apart(parts);
    std::vector<Part> all = fused_ ? parts_of(*fused_, roles_) : std::vector<Part>();
    all.insert(all.end(), parts.begin(), parts.end());
    return all;
}

void CoarseBark::plan(float tolerance, std::size_t stems) {
    kept_count_ = std::min(stems, order_.size());
    kept_.assign(order_.size(), 0);
    for (const std::uint32_t stem : std::span(order_).first(kept_count_))
        kept_[stem] = is_fused(stem) ? 0 : 1;
    options_.kept = kept_;
    options_.tolerance = tolerance;
    mesher_.plan(skeleton_, options_);
}

std::size_t CoarseBark::stems_within(std::size_t budget) const {
    std::size_t triangles = fused_triangles();
    for (std::size_t i = 0; i < kept_count_; ++i) {
        triangles += mesher_.triangles_of(order_[i]);
        if (triangles > budget) return i;
    }
    return kept_count_;
}

float CoarseBark::refine(float tolerance, std::size_t budget) {
    float too_fine = finest_ / 2;
    for (int tries = 0; tries < 10; ++tries) {
        const float middle = std::max(finest_, std::sqrt(too_fine * tolerance));
        plan(middle, order_.size());
        (triangle_count() <= budget ? tolerance : too_fine) = middle;
    }
    plan(tolerance, order_.size());
    return tolerance;
}

void CoarseBark::fit(std::size_t budget) {
    options_.adds_sides_for_lobes = true;
    constexpr std::size_t kLeastTube = 6;
    constexpr int kMostTries = 40;
    const std::size_t most_stems =
        budget / kLeastTube + (fused_ ? std::ranges::count(fused_->holds, 1) : 0);
    // At this tolerance the facets are about as wide as the thinnest stem that is kept.
    float tolerance =
        std::max(finest_, 0.5F * skeleton_.scale * std::pow(static_cast<float>(budget + 1), -0.7F));
    plan(tolerance, most_stems);
    // A stem that is left out had better be a small part of the budget.
    const auto is_too_fine = [&] {
        const std::size_t stems = stems_within(budget);
        return stems == 0 || (stems < kept_count_ && mesher_.triangles_of(order_[stems]) >
                                                         std::max(budget / 8, 3 * kLeastTube));
    };
    for (int tries = 0; tries < kMostTries && is_too_fine(); ++tries)
        plan(tolerance *= 1.5F, most_stems);

    if (stems_within(budget) < order_.size()) {
        plan(tolerance, stems_within(budget));
        return;
    }
    // Every stem fits, so the rest goes on finer tubes. Lobes need many sides at once.
    tolerance = refine(tolerance, budget);
    if (tolerance == finest_ || triangle_count() >= budget * 9 / 10) return;
    options_.adds_sides_for_lobes = false;
    refine(tolerance, budget);
}

}  // namespace tw
