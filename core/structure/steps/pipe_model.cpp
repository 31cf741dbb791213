#include "core/structure/steps/pipe_model.h"

namespace tw {
namespace {

// For each node, the length of all the wood beyond it. What leaves between two nodes is shared
// between them, which smooths the step in radius.
std::vector<float> loads_of(const Skeleton& tree) {
    std::vector<float> loads(tree.nodes.size());
    for (std::size_t index = tree.stems.size(); index-- > 0;) {
        const Stem& stem = tree.stems[index];
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const std::span<float> own(&loads[stem.first_node], stem.node_count);
        for (std::size_t node = nodes.size() - 1; node-- > 0;)
            own[node] += own[node + 1] + nodes[node + 1].arc - nodes[node].arc;
        if (stem.parent == kNoStem) continue;
        const Stem& parent = tree.stems[stem.parent];
        const auto [before, t] = place_on(tree.nodes_of(parent), stem.attachment);
        loads[parent.first_node + before] += own[0] * (1 - t);
        loads[parent.first_node + before + 1] += own[0] * t;
    }
    return loads;
}

}  // namespace

void follow_pipe_model(const Skeleton& in, float amount, Skeleton& out) {
    // Sections would add up exactly at a half. Measured trees thin a little more slowly.
    constexpr float kPower = 0.44F;
    constexpr float kFinestTwig = 0.00018F;  // Of the tree's size.
    out = in;
    const std::vector<float> loads = loads_of(in);
    std::vector<float> first_limb(in.stems.size(), kHuge);
    for (const Stem& stem : in.stems) {
        if (stem.parent != kNoStem)
            first_limb[stem.parent] = std::min(first_limb[stem.parent], stem.attachment);
    }
    // Young wood is mostly bark and pith, and thickens faster than its load grows.
    const auto girth_at = [&](std::size_t node) {
        return std::pow(loads[node], kPower) *
               std::pow(loads[node] / (loads[node] + in.scale), 0.17F);
    };
    std::vector<float> gains(in.stems.size());
    for (std::size_t index = 0; index < in.stems.size(); ++index) {
        const Stem& stem = in.stems[index];
        const bool is_trunk = stem.parent == kNoStem;
        if (is_trunk && first_limb[index] == kHuge) continue;
        const std::span<const Node> nodes = in.nodes_of(stem);
        const std::size_t kept = is_trunk ? place_on(nodes, first_limb[index]).before + 1 : 0;
        gains[index] =
            is_trunk ? nodes[kept - 1].radius / (girth_at(stem.first_node + kept - 1) + 1e-20F)
                     : gains[stem.parent];
        for (std::size_t node = kept; node < nodes.size(); ++node) {
            const float pipes = gains[index] * girth_at(stem.first_node + node);
            out.nodes[stem.first_node + node].radius =
                mix(nodes[node].radius,
                    std::max(pipes, std::min(kFinestTwig * in.scale, nodes[node].radius)), amount);
        }
    }
}

}  // namespace tw
