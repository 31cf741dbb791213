#include "core/structure/steps/foliage_cover.h"

#include "core/base/limits.h"
#include "core/document/explore/ready_layers.h"
#include "core/structure/buds/placing.h"

namespace tw {
namespace {

// From its description, as the shoot itself is made later and changes with the season.
float shoot_area(const Layer& layer, float reach) {
    constexpr float kOfBlade = 0.28F;
    const float blades = static_cast<float>(layer.blades * layer.bundle) *
                         square(layer.blade_length) * layer.blade_width * kOfBlade;
    return layer.organ == Organ::leafy_shoot && layer.mesh.empty()
               ? std::clamp(blades, 0.03F * square(reach), 0.35F * square(reach))
               : 0.12F * square(reach);
}

}  // namespace

Buffer<Cover> foliage_cover(const Skeleton& tree, const Document& document,
                            const Environment& around, const CrownGrid& grid, std::size_t first) {
    constexpr float kOfCard = 0.22F;
    Buffer<Cover> covers;
    if (const int main = main_layer(document.layers); main >= 0) {
        const Layer layer = layer_as_placed(document, around, main);
        const float reach = foliage_reach(document, tree);
        // An outline is seen from the side, where level sprays hide less.
        const float area = shoot_area(with_documents_leaf(document, layer), reach) *
                           (document.shapes.empty() ? 1 - 0.5F * layer.levelling : 1);
        const bool fits = most_placements(tree, layer, main, first) <= kPlacementLimit.most;
        const Buffer<Placement> shoots =
            fits ? place_organs(tree, layer, main, first) : Buffer<Placement>();
        covers.resize(shoots.size());
        for_each_chunk(shoots.size(), 4096, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                covers[i] = {grid.cell_at(shoots[i].position +
                                          axis_z(unpack(shoots[i].orientation)) * (0.3F * reach)),
                             anchor_stem(shoots[i].anchor), area};
        });
    }
    for (std::size_t i = 0; main_layer(document.layers) < 0 && i < tree.leaves.size(); ++i) {
        const Placement& leaf = tree.leaves[i];
        if (anchor_stem(leaf.anchor) < first) continue;
        covers.push_back({grid.cell_at(leaf.position), anchor_stem(leaf.anchor),
                          kOfCard * square(leaf.size * document.leaf.size) * tree.leaf_width *
                              document.leaf.width});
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
    if (const int main = main_layer(document.layers); main >= 0) {
        const Layer layer = with_documents_leaf(document, document.layers[main]);
        return layer.length + layer.blade_length;
    }
    return tree.leaves.empty()
               ? 0
               : tree.leaves[0].size * document.leaf.size * std::max(1 + tree.leaf_offset, 0.5F);
}

}  // namespace tw
