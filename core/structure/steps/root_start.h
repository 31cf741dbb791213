// What the growers of roots share.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class RootDraw : std::uint8_t {
    root = 211,
    prop = 212,
    wander = 213,
    fork = 214,
    aerial = 215
};

struct RootStart {
    Key key;
    std::uint32_t parent;
    float attachment;
    float bearing;  // In radians.
    float radius;
    float length;
    float descent;  // How far out it has come down to the ground.

    Vec3 foot_in(const Skeleton& tree) const {
        return node_at(tree.nodes_of(tree.stems[parent]), attachment).position;
    }
};

inline void extend_root(std::vector<Node>& line, Vec3 place, float radius) {
    line.push_back({place, radius, line.back().arc + glm::distance(place, line.back().position)});
}

inline std::uint32_t add_root(const RootStart& start, std::span<const Node> line, Skeleton& tree) {
    return tree.add_stem({.key = start.key,
                          .parent = start.parent,
                          .attachment = start.attachment,
                          .span = std::max(line.back().arc, 1e-6F),
                          .level = static_cast<std::uint8_t>(tree.stems[start.parent].level + 1),
                          .is_root = true},
                         line);
}

}  // namespace tw
