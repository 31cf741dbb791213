#include "core/lod/lod_maker.h"

#include "core/base/geometry/form_budget.h"
#include "core/base/geometry/simplify.h"
#include "core/lod/cards.h"
#include "core/lod/slivers.h"
#include "core/lod/stylised/stylised_lod.h"

namespace tw {
namespace {

// Clear texels cost as much to shade as solid ones.
constexpr float kLeastFill = 0.42F;
constexpr float kLeastFillOfOrgans = 0.37F;

// A LOD of few triangles is small on screen, where its outline matters more than its overdraw.
float need_for_fill(std::size_t budget) {
    return mix(0.35F, 1.F, smoothstep(2000, 15000, static_cast<float>(budget)));
}

// On average over directions.
float area_of_wood(const Skeleton& tree) {
    float area = 1e-12F;
    for (const Stem& stem : tree.stems) {
        const std::span<const Node> nodes = tree.nodes_of(stem);
        for (std::size_t i = 1; i < nodes.size(); ++i)
            area +=
                0.7F * (nodes[i - 1].radius + nodes[i].radius) * (nodes[i].arc - nodes[i - 1].arc);
    }
    return area;
}

// Files give leaves that face the camera two cards each, and must keep to the budget too.
std::size_t triangles_in_file(std::span<const Part> parts) {
    std::size_t triangles = 0;
    for (const Part& part : parts) triangles += FlatPart(part).triangle_count();
    return triangles;
}

// Whether most of the triangles are in organs that are too large for a card to stand for.
bool has_large_organs(std::span<const Part> parts, float radius) {
    constexpr float kLarge = 0.15F;  // Of the plant's radius.
    std::ptrdiff_t lead = 0;
    for (const Part& part : parts) {
        const bool is_large = part.forms && part.forms->grain > kLarge * radius;
        lead += static_cast<std::ptrdiff_t>(part.triangle_count()) * (is_large ? 1 : -1);
    }
    return lead > 0;
}

// They are left as they are if too little of them would remain.
std::vector<Part> decimated(std::vector<Part> parts, std::size_t budget) {
    constexpr std::size_t kMostTimes = 4;
    constexpr float kMostError = 0.08F;
    std::size_t left = triangles_in_file(parts);
    if (left > kMostTimes * budget) return parts;
    // What one cannot give up, the larger ones after it must.
    std::ranges::sort(parts, {}, &Part::triangle_count);
    for (Part& part : parts) {
        const std::size_t wanted =
            part.mesh->triangle_count() * budget / std::max<std::size_t>(left, 1);
        left -= std::min(left, part.triangle_count());
        Mesh mesh = simplified(*part.mesh, wanted, kMostError);
        if (mesh.triangle_count() > wanted) mesh = roughly_simplified(*part.mesh, wanted);
        part.mesh = std::make_shared<Mesh>(std::move(mesh));
        budget -= std::min(budget, part.triangle_count());
    }
    std::erase_if(parts, [](const Part& part) { return part.triangle_count() == 0; });
    return parts;
}

std::size_t share_of(std::size_t budget, float share) {
    return static_cast<std::size_t>(static_cast<float>(budget) * share);
}

}  // namespace

LodMaker::LodMaker(Tree& tree, std::span<const Part> subject, std::stop_token stop)
    : tree_(tree),
      subject_(subject),
      stop_(std::move(stop)),
      bark_(tree),
      elements_(tree),
      leafiness_(elements_.area / (elements_.area + area_of_wood(*tree.skeleton))) {}

// The full tree's organs, in the finest forms that fit.
std::vector<Part> LodMaker::lightened(std::size_t budget) const {
    std::vector<Part> organs;
    std::ranges::copy_if(tree_.geometry.lods[0].parts, std::back_inserter(organs),
                         [](const Part& part) { return part.placements != nullptr; });
    if (triangles_in_file(organs) <= budget) return organs;
    if (!fit_forms(organs, budget) && has_large_organs(organs, tree_.geometry.radius))
        return decimated(organs, budget);
    spend_on_forms(organs, budget);
    return organs;
}

Lod LodMaker::make(std::size_t budget, std::optional<int> atlas_side) {
    const LodSettings& settings = tree_.document.lod;
    const std::vector<Part>& full = tree_.geometry.lods[0].parts;
    const auto is_solid_enough = [&](std::span<const Part> parts) {
        Vec2 areas(1e-20F);
        for (const Part& part : parts) {
            if (part.state.alpha_test)
                areas += Vec2(fill_of(tree_, part), 1) * part.mesh->area() *
                         static_cast<float>(part.copies());
        }
        return areas.x >= kLeastFillOfOrgans * need_for_fill(budget) * areas.y;
    };
    const bool is_stylised = tree_.document.style.is_on();
    if (triangles_in_file(full) <= budget && (is_stylised || is_solid_enough(full))) return {full};
    if (is_stylised) return stylised_lod(tree_, budget);

    Lod detail;
    std::ranges::copy_if(full, std::back_inserter(detail.parts),
                         [](const Part& part) { return !part.placements; });
    const std::size_t all_wood = detail.triangle_count();
    const std::size_t for_organs =
        budget - std::min(all_wood, share_of(budget, settings.wood_share));
    // A palm's few fronds are better kept than copied.
    std::vector<Part> organs = lightened(for_organs);
    const bool keeps_organs = triangles_in_file(organs) <= for_organs && is_solid_enough(organs);
    if (!keeps_organs) organs.clear();
    // A cactus's spines cover too little to need their whole share.
    const std::size_t for_foliage =
        keeps_organs ? triangles_in_file(organs)
                     : std::min(share_of(for_organs, std::min(0.1F + 1.2F * leafiness_, 1.F)),
                                elements_.shown.size() * (settings.card_corners - 2));
    if (all_wood > budget - for_foliage)
        detail.parts = wood_within(budget - for_foliage, leafiness_);
    detail.parts.insert(detail.parts.end(), organs.begin(), organs.end());
    if (!keeps_organs) add_cards(budget - detail.triangle_count(), budget, atlas_side, detail);

    return detail;
}

std::vector<Part> LodMaker::wood_within(std::size_t budget, float leafiness) {
    // A palm or a cactus has no thin branches to share with.
    constexpr std::size_t kFewStems = 16;
    const std::size_t stems = tree_.skeleton->stems.size();
    const float bareness = smoothstep(0.85F, 0.6F, leafiness);
    const std::size_t for_slivers =
        stems < kFewStems ? 0 : std::min(share_of(budget, mix(0.22F, 0.6F, bareness)), 3 * stems);
    bark_.fuse(tree_, share_of(budget - for_slivers, stems < kFewStems ? 1 : 0.65F), stop_);
    bark_.fit(budget - for_slivers);
    // What the slivers have no use for goes back to the tubes.
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
        const std::size_t left =
            budget -
            Slivers(tree_, bark_, budget - bark_.triangle_count(), bareness).triangle_count();
        if (left <= bark_.triangle_count() + 4) break;
        bark_.fit(left);
    }
    std::vector<Part> parts = bark_.parts();
    Slivers slivers(tree_, bark_, budget - bark_.triangle_count(), bareness);
    slivers.refine(budget - bark_.triangle_count());
    std::ranges::copy(slivers.parts(), std::back_inserter(parts));
    return parts;
}

void LodMaker::add_cards(std::size_t triangles, std::size_t budget, std::optional<int> atlas_side,
                         Lod& detail) {
    constexpr std::size_t kMostCorners = 8;
    std::vector<CardElement> elements = elements_.shown;
    // Where every element has its own card, the triangles that are left cut them closer.
    const int corners =
        std::max(tree_.document.lod.card_corners,
                 static_cast<int>(std::min(3 + triangles / (elements.size() + 1), kMostCorners)));
    const std::size_t count = std::min(triangles / (corners - 2), elements.size());
    if (count == 0) return;
    if (!atlas_side) {
        detail.parts.push_back(Cards::planned(
            count, corners, tree_.add_material({.name = kCardMaterial, .is_baked = true})));
        return;
    }
    const std::vector<Cluster> clusters = cluster_elements(elements, count, stop_);
    // Bare twigs are not drawn together, which would bunch them visibly.
    const float least_fill = elements_.is_leafy ? kLeastFill * need_for_fill(budget) : 0;
    const Cards cards(tree_, elements_, clusters, {*atlas_side, corners, least_fill}, stop_);
    if (stop_.stop_requested()) return;
    detail.parts.push_back(cards.part(Vec2(1), tree_.add_material(cards.material())));
    match_cover(cards, detail);
}

// Flat cards hide a little more or less than what they stand for. This finds the sizes at which
// they hide the same, within a range that keeps the leaves near their size.
void LodMaker::match_cover(const Cards& cards, Lod& detail) {
    constexpr int kMostChanges = 4;
    constexpr float kNearEnough = 0.01F;
    if (full_.sides.empty()) full_ = silhouette_of(tree_, subject_, Sampling::sparse);
    Vec2 scales(1);
    for (int change = 0; change < kMostChanges && !stop_.stop_requested(); ++change) {
        const Silhouette own = silhouette_of(tree_, detail.parts, Sampling::sparse);
        const Vec2 lacking =
            1.F - Vec2(match_of(own.sides, full_.sides).cover, match_of(own.top, full_.top).cover);
        if (std::max(std::abs(lacking.x), std::abs(lacking.y)) < kNearEnough) return;
        // Width shows from above twice over, and from the side once.
        scales = glm::clamp(
            scales + Vec2(0.9F * lacking.y + 0.3F * lacking.x, 1.6F * lacking.x - 0.6F * lacking.y),
            Vec2(0.75F, 0.4F), Vec2(1.4F));
        detail.parts.back() = cards.part(scales, detail.parts.back().material);
    }
}

}  // namespace tw
