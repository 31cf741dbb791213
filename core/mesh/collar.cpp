#include "core/mesh/collar.h"

#include "core/base/lanes.h"

namespace tw {

namespace {

// As normalize_or(), with no branch.
Vec3 unit_or(Vec3 v, Vec3 fallback) {
    const float squared = glm::dot(v, v);
    const float usable = squared > 1e-24F ? 1 : 0;
    return v * (usable / std::sqrt(std::max(squared, 1e-24F))) + fallback * (1 - usable);
}

constexpr std::size_t kGroup = 8;

// A vector for each vertex of a group.
struct Vectors {
    std::array<float, kGroup> x;
    std::array<float, kGroup> y;
    std::array<float, kGroup> z;

    Vec3 at(std::size_t i) const { return {x[i], y[i], z[i]}; }
    void set(std::size_t i, Vec3 v) {
        x[i] = v.x;
        y[i] = v.y;
        z[i] = v.z;
    }
};

template <class Bend>
TW_HOT void blend_in_groups(const RingFrame& frame, std::span<const Spoke> spokes, Vertex* vertices,
                            Bend bend) {
    const auto normal_at = [&](Vec2 way) {
        return (frame.x * way.x + frame.y * way.y) * frame.slope.x + frame.tangent * frame.slope.y;
    };
    for (std::size_t first = 0; first < spokes.size(); first += kGroup) {
        Vectors positions;
        Vectors normals;
        Vectors tangents;
        // Until they are worked out, the last two hold the spoke's normal and point.
        for (std::size_t i = 0; i < kGroup; ++i) {
            const std::size_t index = std::min(first + i, spokes.size() - 1);
            positions.set(i, vertices[index].position);
            normals.set(i, {spokes[index].normal, 0});
            tangents.set(i, {spokes[index].point, 0});
        }
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kGroup; ++i) {
            const Vec2 way = normals.at(i);
            Vec3 position = positions.at(i);
            Vec3 normal = normal_at(way);
            bend(normal_at(glm::normalize(Vec2(tangents.at(i)))), position, normal);
            const Vec3 along = frame.y * way.x - frame.x * way.y;
            positions.set(i, position);
            normals.set(i, normal * 127.F);
            tangents.set(i,
                         unit_or(along - normal * glm::dot(along, normal), frame.tangent) * 127.F);
        }
        for (std::size_t i = 0; i < std::min(kGroup, spokes.size() - first); ++i) {
            Vertex& vertex = vertices[first + i];
            const auto packed = std::bit_cast<std::array<PackedVector, 2>>(
                to_bytes(to_lanes(normals.at(i), 127), to_lanes(tangents.at(i), 127)));
            vertex.position = positions.at(i);
            vertex.normal = packed[0];
            vertex.tangent = packed[1];
        }
    }
}

}  // namespace

Collar::Collar(const Skeleton& tree, const BarkPlan& plan, std::size_t stem, float swell)
    : start_(plan.rings_of(stem)[0].arc), end_(plan.stems[stem].collar_end), swell_(swell) {
    if (end_ < 0) return;
    const Stem& child = tree.stems[stem];
    const auto lean_on = [&](std::size_t host) {
        if (plan.stems[host].ring_count > 0)
            finders_[host_count_++].emplace(plan.rings_of(host), child.attachment);
    };
    lean_on(child.parent);
    const Stem& before = tree.stems[stem - 1];
    if (child.is_fork && before.is_fork && before.parent == child.parent &&
        before.attachment == child.attachment) {
        lean_on(stem - 1);
    }
}

[[gnu::flatten]] bool Collar::reach(const Ring& ring) {
    if (host_count_ == 0 || ring.arc >= end_ || ring.radius == 0) return false;
    for (std::size_t i = 0; i < host_count_; ++i) {
        if (auto& finder = finders_[i]) hosts_[i] = finder->nearest(ring.position);
    }
    if (host_count_ == 1) hosts_[1] = hosts_[0];
    radius_ = ring.radius;
    // A stem that runs beside its parent is still close where the collar's rings give out.
    strength_ = saturate(4 * (end_ - ring.arc) / (end_ - start_));
    return true;
}

// `outward` is the normal that the vertex would have without lobes. It has no branches, as it runs
// in a vectorised loop.
void Collar::bend(Vec3 outward, Vec3& position, Vec3& normal) const {
    const Vec3 from_first = hosts_[0].offset_of(position);
    const Vec3 from_second = hosts_[1].offset_of(position);
    const float above_first = glm::length(from_first) - hosts_[0].radius;
    const float above_second = glm::length(from_second) - hosts_[1].radius;
    const Vec3 host_normal =
        unit_or(mix(from_first, from_second, above_second < above_first ? 1.F : 0.F), normal);
    const float radii = std::min(above_first, above_second) / radius_;
    const float nearness = square(saturate(1 - radii / 1.2F)) * strength_;
    // Sliding over the parent's surface, rather than straight outward, leaves no bulge on the
    // sides where the two are already flush.
    const Vec3 slide = outward - host_normal * glm::dot(outward, host_normal);
    const float buried = smoothstep(-1.6F, -0.6F, radii);
    position += slide * (0.5F * swell_ * radius_ * nearness * buried);
    // In a tight crotch the two surfaces face each other, and the parent's normal is of no use.
    const float weight =
        0.85F * nearness * buried * smoothstep(-0.8F, -0.05F, glm::dot(normal, host_normal));
    normal = unit_or(mix(normal, host_normal, weight), normal);
}

void Collar::blend(const RingFrame& frame, std::span<const Spoke> spokes, Vertex* vertices) const {
    blend_in_groups(frame, spokes, vertices, [&](Vec3 outward, Vec3& position, Vec3& normal) {
        bend(outward, position, normal);
    });
}

}  // namespace tw
