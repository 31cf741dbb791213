#include "core/skeleton/measure.h"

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

Figures measure(const Skeleton& tree) {
    Figures figures;
    if (tree.stems.empty()) return figures;
    figures.height = tree.bounds.upper.y;
    figures.crown_width = (tree.bounds.size().x + tree.bounds.size().z) / 2;
    for (const Stem& stem : tree.stems) {
        if (stem.level >= figures.levels.size()) figures.levels.resize(stem.level + 1);
        ++figures.levels[stem.level].stems;
        figures.levels[stem.level].length += stem.length;
    }
    return figures;
}

}  // namespace tw
