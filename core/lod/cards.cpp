#include "core/lod/cards.h"

#include <bit>
#include <numeric>

#include "core/base/jobs.h"

namespace tw {
namespace {

using Card = Cards::Card;

// A card moves with a stem that is longer than itself; its own twigs would flap it about.
Anchor anchor_of(const Skeleton& skeleton, const Cluster& cluster) {
    Anchor anchor = std::ranges::min(cluster.elements, {}, [&](const CardElement& element) {
                        return glm::distance(element.centre, cluster.centre);
                    }).anchor;
    const Stem* stem = &skeleton.stems[anchor_stem(anchor)];
    while (stem->parent != kNoStem && stem->span < 4 * std::sqrt(cluster.variances[0])) {
        anchor = make_anchor(stem->parent, stem->attachment / skeleton.stems[stem->parent].span);
        stem = &skeleton.stems[stem->parent];
    }
    return anchor;
}

ImagePlane plane_of(const Cluster& cluster, Vec3 right) {
    ImagePlane plane{cluster.centre, right, cluster.axes[0]};
    Box box;
    for (const CardElement& element : cluster.elements) {
        const Vec3 centre = plane.to_own_axes(element.centre - cluster.centre);
        const Vec3 reach = glm::abs(plane.to_own_axes(element.half_length)) + element.radius;
        box.add({centre - reach, centre + reach});
    }
    plane.centre += plane.right * box.centre().x + plane.up * box.centre().y;
    plane.half_size = 0.53F * Vec2(box.size());
    return plane;
}

// A card in a few numbers: a coarse picture of its cover, its size, how woody it is, and its tint.
constexpr int kFeatureSide = 6;
constexpr int kCoverCells = kFeatureSide * kFeatureSide;
using CardFeatures = std::array<float, kCoverCells + 8>;

// By part: how far its colour is from that of the tree's first organs.
std::vector<Vec3> tints_of(const Tree& tree, std::span<const Part> organs) {
    std::vector<Vec3> tints;
    std::optional<Vec3> first;
    for (const Part& part : organs) {
        const Vec3 colour = glm::sqrt(mean_colour(*tree.material(part).colour));
        if (!first) first = colour;
        tints.push_back(colour - first.value_or(colour));
    }
    return tints;
}

CardFeatures features_of(const Card& card, std::span<const Vec3> tints, bool mirrored) {
    constexpr float kTintWeight = 6;
    Vec3 tint(0);
    const ImagePlane& plane = card.plane;
    const float cell_area =
        4 * plane.half_size.x * plane.half_size.y / (kFeatureSide * kFeatureSide);
    CardFeatures features{};
    Vec2 wood_and_all(0, 1e-20F);
    for (const CardElement& element : card.cluster->elements) {
        wood_and_all += Vec2(element.is_organ() ? 0 : element.area, element.area);
        if (element.is_organ()) tint += tints[element.part] * element.area;
        for (const float along : {-0.55F, 0.55F}) {
            const Vec2 place = Vec2(plane.to_own_axes(element.centre + along * element.half_length -
                                                      plane.centre)) /
                               plane.half_size * Vec2(mirrored ? -1 : 1, 1);
            const Vec2 cell =
                glm::clamp((place + 1.F) * (kFeatureSide / 2.F) - 0.5F, 0.F, kFeatureSide - 1.001F);
            for (int corner = 0; corner < 4; ++corner) {
                const glm::ivec2 at = glm::ivec2(cell) + glm::ivec2(corner % 2, corner / 2);
                const Vec2 nearness = 1.F - glm::abs(cell - Vec2(at));
                features[at.y * kFeatureSide + at.x] +=
                    nearness.x * nearness.y * element.area / (2 * cell_area);
            }
        }
    }
    for (float& cell : features) cell = 1 - std::exp(-cell);
    const std::span<float> rest = std::span(features).subspan(kCoverCells);
    rest[0] = 1.5F * std::log(plane.half_size.x);
    rest[1] = 1.5F * std::log(plane.half_size.y);
    rest[2] = 2 * wood_and_all[0] / wood_and_all[1];
    rest[3] = 0.3F * std::accumulate(features.begin(), features.begin() + kCoverCells, 0.F);
    for (int channel = 0; channel < 3; ++channel)
        rest[4 + channel] = kTintWeight * tint[channel] / wood_and_all[1];
    return features;
}

float mismatch(const CardFeatures& a, const CardFeatures& b) {
    Vec4 sum(0);
    for (std::size_t i = 0; i < a.size(); i += 4) {
        for (int lane = 0; lane < 4; ++lane) sum[lane] += square(a[i + lane] - b[i + lane]);
    }
    return sum.x + sum.y + sum.z + sum.w;
}

// Gives each card the picture most like its own, turning it round if that fits better. Only
// cards of about the same size are compared, so leaves keep theirs. Returns each tile's card.
std::vector<Card> share_tiles(std::vector<Card>& cards, std::span<const Vec3> tints,
                              std::size_t tiles) {
    constexpr int kReach = 120;
    std::ranges::stable_sort(cards, {}, [](const Card& card) {
        return card.plane.half_size.x * card.plane.half_size.y;
    });
    std::vector<Card> models(std::min(tiles, cards.size()));
    std::vector<CardFeatures> model_features(models.size());
    for (std::size_t tile = 0; tile < models.size(); ++tile) {
        models[tile] = cards[(2 * tile + 1) * cards.size() / (2 * models.size())];
        model_features[tile] = features_of(models[tile], tints, false);
    }
    for_each_chunk(cards.size(), 64, [&](Chunk chunk) {
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            Card& card = cards[index];
            const auto middle = static_cast<int>(index * models.size() / cards.size());
            const int end = std::min(middle + kReach, static_cast<int>(models.size()));
            float least = kHuge;
            bool is_mirrored = false;
            for (const bool mirrored : {false, true}) {
                const CardFeatures own = features_of(card, tints, mirrored);
                for (int tile = std::max(middle - kReach, 0); tile < end; ++tile) {
                    const float distance = mismatch(own, model_features[tile]);
                    if (distance >= least) continue;
                    least = distance;
                    card.tile = tile;
                    is_mirrored = mirrored;
                }
            }
            if (is_mirrored) card.plane.right = -card.plane.right;
        }
    });
    return models;
}

// As many tiles as there are cards, up to what still shows a leaf.
int columns_for(std::size_t cards, int atlas_side) {
    constexpr int kMostColumns = 32;
    constexpr int kLeastTileSide = 32;
    const auto enough =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(std::sqrt(cards)))));
    return std::clamp(atlas_side / kLeastTileSide, 1, std::min(enough, kMostColumns));
}

Atlas atlas_for(const Tree& tree, std::size_t cards, int side) {
    const int columns = columns_for(cards, side);
    return {columns, columns, side / columns, tree.geometry.radius};
}

}  // namespace

Cards::Cards(const Tree& tree, std::span<const Part> organs, std::span<const Cluster> clusters,
             std::optional<int> atlas_side, const std::stop_token& stop)
    : cards_(2 * clusters.size()), atlas_(atlas_for(tree, cards_.size(), atlas_side.value_or(1))) {
    if (!atlas_side) {
        std::ranges::fill(cards_, Card{{Vec3(0), {1, 0, 0}, kUp}});
        return;
    }
    for_each_chunk(clusters.size(), 32, [&](Chunk chunk) {
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const Cluster& cluster = clusters[index];
            const Anchor anchor = anchor_of(*tree.skeleton, cluster);
            cards_[2 * index] = {plane_of(cluster, cluster.axes[1]), &cluster, anchor};
            cards_[2 * index + 1] = {plane_of(cluster, cluster.axes[2]), &cluster, anchor};
        }
    });
    const int columns = columns_for(cards_.size(), *atlas_side);
    const std::vector<Card> models = share_tiles(cards_, tints_of(tree, organs), columns * columns);
    const ElementPainter painter(tree, organs);
    for_each_chunk(models.size(), 1, [&](Chunk one) {
        if (stop.stop_requested()) return;
        const Card& model = models[one.index];
        Tile tile(model.plane, *atlas_side / columns);
        for (const CardElement& element : model.cluster->elements) painter.paint(element, tile);
        atlas_.put(static_cast<int>(one.index), tile.texels());
    });
    LeafShare share;

    for (const Cluster& cluster : clusters) {
        for (const CardElement& element : cluster.elements)
            share.add(tree.materials[element.is_organ() ? organs[element.part].material
                                                        : tree.roles.twigs],
                      element.area);
    }
    material_ = atlas_.finish(material_.name, share.optics());
}

Part Cards::part(float scale, MaterialIndex material) const {
    Quads quads;
    float depth = 0;
    for (const Card& card : cards_) {
        ImagePlane plane = card.plane;
        plane.half_size *= scale;
        depth += plane.half_size.x / static_cast<float>(cards_.size());
        quads.add(plane, atlas_, card.tile, card.anchor, card.anchor);
    }
    return quads.part(PartKind::cards, material, depth);
}

}  // namespace tw
