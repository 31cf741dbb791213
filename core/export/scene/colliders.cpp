#include "core/export/scene/colliders.h"
#include <fmt/format.h>

namespace tw {
namespace {

// As long as it can be while the stem stays inside it.
void add_capsules(std::span<const Node> nodes, float least_radius,
                  std::vector<Collider>& capsules) {
    constexpr float kMostStray = 0.7F;  // Of its radius.
    for (std::size_t from = 0, to = 1; to < nodes.size() && nodes[from].radius >= least_radius;
         from = to++) {
        const auto holds_line_to = [&](std::size_t end) {
            const Vec3 axis = normalize_or(nodes[end].position - nodes[from].position, kUp);
            return nodes[end].radius > 0.5F * nodes[from + 1].radius &&
                   std::ranges::all_of(nodes.subspan(from, end - from), [&](const Node& node) {
                       return glm::length(glm::cross(node.position - nodes[from].position, axis)) <
                              kMostStray * node.radius;
                   });
        };
        while (to + 1 < nodes.size() && holds_line_to(to + 1)) ++to;
        const float radius = node_at(nodes, mix(nodes[from].arc, nodes[to].arc, 0.35F)).radius;
        if (radius > 0) capsules.push_back({"", nodes[from].position, nodes[to].position, radius});
    }
}

std::string collider_name(const std::string& node, std::size_t number, Target target) {
    if (target == Target::unreal) return fmt::format("UCP_{}_{:02}", node, number);
    // Unity would put any name that has _LOD in it among the LODs.
    return fmt::format("{}_collider_{:02}{}", node.substr(0, node.rfind("_LOD")), number,
                       target == Target::godot || target == Target::godot3 ? "-convcolonly" : "");
}

}  // namespace

Mesh Collider::mesh() const {
    constexpr std::uint32_t kSides = 8;
    constexpr std::array kLatitudes{-90.F, -45.F, 0.F, 0.F, 45.F, 90.F};
    const Vec3 axis = normalize_or(to - from, kUp);
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t ring = 0; ring < kLatitudes.size(); ++ring) {
        const float latitude = kLatitudes.at(ring) * kDegree;
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const Vec3 out = glm::angleAxis(kTau * static_cast<float>(side) / kSides, axis) *
                             perpendicular(axis);
            const Vec3 normal =
                axis * std::sin(latitude) +
                (std::abs(kLatitudes.at(ring)) < 90 ? out * std::cos(latitude) : Vec3(0));
            vertices.push_back({(ring < 3 ? from : to) + normal * radius, pack(normal),
                                pack(glm::cross(axis, out)), Vec2(0), 0});
            const std::uint32_t here = ring * kSides + side;
            const std::uint32_t next = ring * kSides + (side + 1) % kSides;
            if (ring > 1) indices.insert(indices.end(), {here - kSides, next - kSides, here});
            if (ring > 0 && ring + 1 < kLatitudes.size())
                indices.insert(indices.end(), {next - kSides, next, here});
        }
    }
    return {vertices, indices};
}

std::vector<Collider> colliders_of(const Skeleton& tree, const std::string& node, Target target) {
    constexpr std::size_t kMostCapsules = 12;
    constexpr float kLeastGirth = 0.25F;  // Of the trunk's.
    const std::span<const Node> trunk = tree.nodes_of(tree.stems[0]);
    const float least_radius = kLeastGirth * node_at(trunk, 0.15F * trunk.back().arc).radius;
    std::vector<Collider> capsules;
    for (const Stem& stem : tree.stems) {
        if (!stem.is_root && stem.vine_layer == 0)
            add_capsules(tree.nodes_of(stem), least_radius, capsules);
    }
    // What is large and low is most often run into.
    std::ranges::stable_sort(capsules, std::greater(), [&](const Collider& capsule) {
        return capsule.radius * glm::distance(capsule.from, capsule.to) /
               (std::abs(capsule.from.y) + 0.1F * tree.scale);
    });
    capsules.resize(std::min(capsules.size(), kMostCapsules));
    for (std::size_t number = 0; Collider & capsule : capsules)
        capsule.name = collider_name(node, number++, target);
    return capsules;
}

}  // namespace tw
