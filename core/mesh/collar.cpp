#include "core/mesh/collar.h"

namespace tw {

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

bool Collar::reach(const Ring& ring) {
    if (host_count_ == 0 || ring.arc >= end_ || ring.radius == 0) return false;
    for (std::size_t i = 0; i < host_count_; ++i) {
        if (auto& finder = finders_[i]) hosts_[i] = finder->nearest(ring.position);
    }
    radius_ = ring.radius;
    // A stem that runs beside its parent is still close where the collar's rings give out.
    strength_ = saturate(4 * (end_ - ring.arc) / (end_ - start_));
    return true;
}

void Collar::blend(Vec3 outward, Vec3& position, Vec3& normal) const {
    float height = kHuge;
    Vec3 host_normal = normal;
    for (std::size_t i = 0; i < host_count_; ++i) {
        const Vec3 offset = hosts_[i].offset_of(position);
        const float above = glm::length(offset) - hosts_[i].radius;
        if (above >= height) continue;
        height = above;
        host_normal = normalize_or(offset, normal);
    }
    const float nearness = square(saturate(1 - height / (1.2F * radius_))) * strength_;
    // Sliding over the parent's surface, rather than straight outward, leaves no bulge on the
    // sides where the two are already flush.
    const Vec3 slide = outward - host_normal * glm::dot(outward, host_normal);
    const float buried = smoothstep(-1.6F, -0.6F, height / radius_);
    position += slide * (0.5F * swell_ * radius_ * nearness * buried);
    // In a tight crotch the two surfaces face each other, and the parent's normal is of no use.
    const float weight =
        0.85F * nearness * buried * smoothstep(-0.8F, -0.05F, glm::dot(normal, host_normal));
    normal = normalize_or(mix(normal, host_normal, weight), normal);
}

}  // namespace tw
