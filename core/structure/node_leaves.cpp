#include "core/structure/node_leaves.h"

namespace tw {

void add_leaves_at_nodes(const Surfaces& set, Skeleton& out) {
    constexpr float kLength = 0.1F;
    for (std::uint32_t index = 0; index < out.stems.size(); ++index) {
        const Stem& stem = out.stems[index];
        const std::span<const Node> nodes = out.nodes_of(stem);
        for (std::uint32_t i = 1; i < nodes.size(); ++i) {
            const Key draws = derive(stem.key, 2, i);
            const Vec3 outward =
                set.nearest(nodes[i].position, kLength).value_or(Contact{.normal = kUp}).normal;
            const Vec3 aside = glm::cross(outward, direction_at(nodes, nodes[i].arc));
            const Vec3 along = normalize_or(
                aside * (i % 2 == 0 ? 1.F : -1.F) + 0.6F * outward - kUp * unit_field(draws, 0),
                outward);
            const Vec3 right =
                normalize_or(glm::cross(outward + kUp / 2.F, along), perpendicular(along));
            out.leaves.push_back(
                {nodes[i].position, kLength * mix(0.8F, 1.3F, unit_field(draws, 1)),
                 pack(glm::quat_cast(glm::mat3(right, glm::cross(along, right), along))),
                 make_anchor(index, nodes[i].arc / stem.span),
                 static_cast<std::uint32_t>(derive(draws, 0))});
        }
    }
}

}  // namespace tw
