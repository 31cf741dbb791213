#include "core/structure/steps/foliage_cover.h"

#include "core/base/limits.h"
#include "core/base/trig.h"

namespace tw {
namespace {

void cover_with_shoots(const Skeleton& tree, const BudRule& rule, float reach, float area,
                       const CrownGrid& grid, std::size_t first, Buffer<Cover>& covers) {
    constexpr float kMiddle = 0.3F;  // Of its reach.
    if (most_placements(tree, rule, first) > kPlacementLimit.most) return;
    const Buffer<Placement> shoots = place_at_buds(tree, rule, first);
    const std::size_t start = covers.size();
    covers.resize(start + shoots.size());
    for_each_chunk(shoots.size(), 4096, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            covers[start + i] = {
                grid.cell_at(shoots[i].position +
                             axis_z(unpack(shoots[i].orientation)) * (kMiddle * reach)),
                anchor_stem(shoots[i].anchor), area};
    });
}

}  // namespace

std::vector<CanopyLayer> canopy_of(Layers layers) {
    constexpr float kOfBlade = 0.28F;  // The share of its rectangle that it hides.
    // What a shoot hides, as shares of the square of its reach.
    constexpr float kLeast = 0.03F;
    constexpr float kMost = 0.35F;
    constexpr float kUsual = 0.12F;
    std::vector<CanopyLayer> canopy;
    for (int index = 0; index < std::ssize(layers); ++index) {
        if (!layers[index].is_canopy || layers[index].on != kTheWood) continue;
        const Layer& leaf = layers[first_organ_of(layers, index)];
        CanopyLayer& own =
            canopy.emplace_back(CanopyLayer{bud_rule(layers, index), is_plain_leaf(layers, index),
                                            leaf.look.size, leaf.look.width, 0});
        if (own.is_plain) continue;
        own.organ_length *= leaf.organ.length;
        own.organ_width *= leaf.organ.width;
        const int count = leaf.on == kTheWood ? 1 : leaf.place.count * leaf.place.bundle;
        const float blades =
            static_cast<float>(count) * square(own.organ_length) * own.organ_width * kOfBlade;
        const float span = square(own.rule.length + own.organ_length);
        own.area = leaf.organ.kind == OrganKind::leaf && !layers[index].is_whole_model()
                       ? std::clamp(blades, kLeast * span, kMost * span)
                       : kUsual * span;
    }
    return canopy;
}

Buffer<Cover> foliage_cover(const Skeleton& tree, const Document& document,
                            const Environment& around, const CrownGrid& grid, std::size_t first) {
    constexpr float kOfCard = 0.22F;
    Buffer<Cover> covers;
    for (const CanopyLayer& layer : canopy_of(document.layers)) {
        if (layer.rule.bearer != Bearer::generator) {
            // An outline is seen from the side, where level sprays hide less.
            const float area =
                layer.area * (document.shapes.empty() ? 1 - 0.5F * layer.rule.levelling : 1);
            cover_with_shoots(tree, bud_rule(document, around, layer.rule.layer),
                              layer.rule.length + layer.organ_length, area, grid, first, covers);
            continue;
        }
        for (const Placement& leaf : tree.leaves) {
            if (anchor_stem(leaf.anchor) < first) continue;
            covers.push_back({grid.cell_at(leaf.position), anchor_stem(leaf.anchor),
                              layer.is_plain ? kOfCard * square(leaf.size * layer.organ_length) *
                                                   tree.leaf_width * layer.organ_width
                                             : layer.area});
        }
    }
    return covers;
}

Buffer<Cover> twig_cover(const Skeleton& tree, const CrownGrid& grid) {
    const float twig_area = square(grid.side()) / 6;
    Buffer<Cover> covers;
    covers.reserve(tree.stems.size());
    for (std::uint32_t stem = 0; stem < tree.stems.size(); ++stem)
        covers.push_back(
            {grid.cell_at(tree.nodes_of(tree.stems[stem]).back().position), stem, twig_area});
    return covers;
}

void add_areas(std::span<const Cover> covers, std::span<float> areas) {
    for (const Cover& cover : covers) {
        if (cover.cell != CrownGrid::kNoCell) areas[cover.cell] += cover.area;
    }
}

float foliage_reach(const Document& document, const Skeleton& tree) {
    const float plain = tree.leaves.empty() ? 0 : tree.leaves[0].size;
    float reach = 0;
    for (const CanopyLayer& layer : canopy_of(document.layers))
        reach = std::max(reach, layer.is_plain ? plain * layer.organ_length *
                                                     std::max(1 + tree.leaf_offset, 0.5F)
                                               : layer.rule.length + layer.organ_length);
    return reach;
}

}  // namespace tw
