#include "core/structure/centre_lines.h"

#include <algorithm>
#include <utility>

namespace tw {

CentreLines centre_lines_of(const Skeleton& tree) {
    struct Stop {
        float arc;
        Vec3 position;
        std::uint32_t child;
    };
    std::vector<std::vector<Stop>> feet(tree.stems.size());
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent != kNoStem)
            feet[stem.parent].push_back({stem.attachment, tree.nodes_of(stem)[0].position, index});
    }
    CentreLines lines;
    std::vector<std::size_t> starts(tree.stems.size());
    for (std::size_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const std::span<const Node> nodes = tree.nodes_of(stem);
        std::vector<Stop> stops = std::move(feet[index]);
        for (const Node& node : nodes.subspan(1))
            stops.push_back({node.arc, node.position, kNoStem});
        std::ranges::stable_sort(stops, {}, &Stop::arc);

        if (stem.parent == kNoStem) lines.points.push_back(nodes[0].position);
        std::size_t last = stem.parent == kNoStem ? lines.points.size() - 1 : starts[index];
        for (const Stop& stop : stops) {
            if (glm::distance(stop.position, lines.points[last]) > 1e-6F * tree.scale) {
                lines.edges.push_back(
                    {std::exchange(last, lines.points.size()), lines.points.size()});
                lines.points.push_back(stop.position);
            }
            if (stop.child != kNoStem) starts[stop.child] = last;
        }
    }
    return lines;
}

}  // namespace tw
