#include "core/structure/ranking.h"

#include <algorithm>
#include <numeric>

namespace tw {

std::vector<std::uint8_t> thickest_stems(const Skeleton& tree, std::size_t count) {
    std::vector<std::uint8_t> flags(tree.stems.size(), 1);
    if (tree.stems.size() <= count) return flags;
    std::vector<float> radii;
    radii.reserve(tree.stems.size());
    for (const Stem& stem : tree.stems) radii.push_back(tree.nodes[stem.first_node].radius);
    std::ranges::nth_element(radii, radii.begin() + static_cast<std::ptrdiff_t>(count),
                             std::greater());
    std::ranges::transform(tree.stems, flags.begin(), [&](const Stem& stem) {
        return stem.parent == kNoStem || tree.nodes[stem.first_node].radius >= radii[count];
    });
    return flags;
}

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

}  // namespace tw
