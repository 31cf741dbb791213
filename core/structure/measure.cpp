#include "core/structure/measure.h"

namespace tw {

Figures measure(const Skeleton& tree) {
    Figures figures;
    if (tree.stems.empty()) return figures;
    figures.height = tree.bounds.upper.y;
    figures.crown_width = (tree.bounds.size().x + tree.bounds.size().z) / 2;
    for (const Stem& stem : tree.stems) {
        if (stem.is_root || stem.vine_layer != 0) continue;
        if (stem.level >= figures.levels.size()) figures.levels.resize(stem.level + 1);
        ++figures.levels[stem.level].stems;
        figures.levels[stem.level].length += stem.length;
    }
    return figures;
}

}  // namespace tw
