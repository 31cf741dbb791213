#include "core/structure/wind/wind.h"

namespace tw {

Buffer<Sway> plan_sway(const Skeleton& tree) {
    Buffer<Sway> sways(tree.stems.size());
    Buffer<int> depths(sways.size());  // How many stems under it sway.
    for (std::size_t index = 0; index < sways.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const Stem* parent = stem.parent == kNoStem ? nullptr : &tree.stems[stem.parent];
        const bool is_carried =
            stem.is_fork || (stem.clings && parent != nullptr && parent->clings);
        const int depth = depths[index] =
            parent == nullptr ? 0 : depths[stem.parent] + (is_carried ? 0 : 1);
        if (is_carried || depth > kDeepestSway + 1) {
            sways[index] = sways[stem.parent];
            if (stem.clings) sways[index].level = stem.level;
            continue;
        }
        // The middle is clear of both a flared foot and a pointed tip.
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const Node& middle =
            *(std::ranges::upper_bound(nodes, nodes.back().arc / 2, {}, &Node::arc) - 1);
        const float z = middle.arc / stem.span;
        // Past these proportions the paper's rules give twigs that never swing back.
        constexpr float kMostRadii = 150;
        const float radius = std::max(middle.radius, stem.span * (1 - z) / kMostRadii);
        const float along =
            parent == nullptr || parent->is_root ? 0 : stem.attachment / parent->span;
        const float flexibility =
            kWindFlexibilityStep *
            std::round(wind_flexibility(stem.span, radius, z) / kWindFlexibilityStep);
        sways[index] = {
            .pivot = nodes[0].position,
            .parent = make_anchor(stem.parent, along),
            .flexibility = depth > kDeepestSway || stem.is_root || stem.clings ? 0 : flexibility,
            .rate = wind_rate(flexibility),
            .phase = kPhaseStep * std::floor(kWindPhaseSteps * unit_field(stem.key, 3)),
            .level = static_cast<float>(stem.level),
        };
    }
    return sways;
}

}  // namespace tw
