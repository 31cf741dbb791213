#include "core/skeleton/rig.h"

#include <algorithm>
#include <numeric>

namespace tw {

std::vector<std::uint32_t> stems_by_worth(const Skeleton& tree, std::vector<float> worth) {
    for (std::size_t index = worth.size(); index-- > 0;) {
        const std::uint32_t parent = tree.stems[index].parent;
        if (parent != kNoStem) worth[parent] = std::max(worth[parent], worth[index]);
    }
    std::vector<std::uint32_t> order(worth.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t index) { return worth[index]; });
    return order;
}

Rig make_rig(const Skeleton& tree, std::size_t most_bones) {
    std::vector<float> lengths(tree.stems.size());
    std::ranges::transform(tree.stems, lengths.begin(), &Stem::length);
    std::vector<std::uint32_t> chosen = stems_by_worth(tree, std::move(lengths));
    chosen.resize(std::min(chosen.size(), most_bones));
    std::ranges::sort(chosen);

    Rig rig;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        int bone = stem.parent == kNoStem ? -1 : rig.bone_of_stem[stem.parent];
        if (rig.bones.size() < chosen.size() && chosen[rig.bones.size()] == index) {
            const std::span<const Node> nodes = tree.nodes_of(stem);
            rig.bones.push_back(
                {index, bone, nodes[0].position, nodes.back().position, nodes[0].radius});
            bone = static_cast<int>(rig.bones.size()) - 1;
        }
        rig.bone_of_stem.push_back(bone);
    }
    return rig;
}

}  // namespace tw
