// Blends the foot of a stem into its parent, in shape and in shading.
#pragma once

#include <array>

#include "core/wood/tubes/bark_plan.h"
#include "core/wood/tubes/parent_cylinder.h"

namespace tw {

struct TubePoint {
    Vec3 position;
    Vec3 normal;
    Vec3 tangent;
};

// What one ring leans on, and how much.
struct Blend {
    ParentCylinder first;
    ParentCylinder second;
    float strength;  // 0 once the collar is past.

    // `outward` is the normal that the point would have without lobes.
    TubePoint bent(const TubePoint& point, Vec3 outward, float radius, float swell) const {
        constexpr float kReach = 1.2F;     // In the child's radii: above the parent's surface,
        constexpr float kBuried = -1.6F;   // and below it, where the blend starts
        constexpr float kShallow = -0.6F;  // and is whole.
        constexpr float kMostWeight = 0.85F;
        constexpr float kOpposed = -0.8F;  // Cosines between the two normals.
        constexpr float kSquare = -0.05F;
        const Vec3 from_first = first.offset_of(point.position);
        const Vec3 from_second = second.offset_of(point.position);
        const float above_first = glm::length(from_first) - first.radius;
        const float above_second = glm::length(from_second) - second.radius;
        const Vec3 parent_normal =
            unit_or(choose(above_second < above_first, from_second, from_first), point.normal);
        const float radii = std::min(above_first, above_second) / std::max(radius, 1e-20F);
        const float nearness = square(saturate(1 - radii * (1 / kReach))) * strength *
                               smoothstep(kBuried, kShallow, radii);
        // Sliding over the parent's surface, rather than straight outward, leaves no bulge on the
        // sides where the two are already flush.
        const Vec3 slide = outward - parent_normal * glm::dot(outward, parent_normal);
        // In a tight crotch the two surfaces face each other, and the parent's normal is of no use.
        const float weight = kMostWeight * nearness *
                             smoothstep(kOpposed, kSquare, glm::dot(point.normal, parent_normal));
        const Vec3 normal = unit_or(mix(point.normal, parent_normal, weight), point.normal);
        const Vec3 tangent = unit_or(point.tangent - normal * glm::dot(point.tangent, normal),
                                     glm::cross(normal, outward));
        return {point.position + slide * (0.5F * swell * radius * nearness),
                choose(weight > 0, normal, point.normal),
                choose(weight > 0, tangent, point.tangent)};
    }
};

class Collar {
public:
    Collar() = default;
    Collar(const Skeleton& tree, const BarkPlan& plan, std::size_t stem)
        : start_(plan.rings_of(stem)[0].arc), end_(plan.stems[stem].collar_end) {
        if (end_ < 0) return;
        const Stem& child = tree.stems[stem];
        const auto lean_on = [&](std::size_t parent) {
            if (plan.stems[parent].ring_count > 0)
                finders_[parent_count_++] = {plan.rings_of(parent), child.attachment};
        };
        lean_on(child.parent);
        const Stem& before = tree.stems[stem - 1];
        if (child.is_fork && before.is_fork && before.parent == child.parent &&
            before.attachment == child.attachment) {
            lean_on(stem - 1);
        }
    }

    bool reaches(const Ring& ring) const {
        return parent_count_ > 0 && ring.arc < end_ && ring.radius > 0;
    }

    Blend blend_at(const Ring& ring) {
        const ParentCylinder first = finders_[0].nearest(ring.position);
        // A stem that runs beside its parent is still close at the collar's last ring.
        return {first, parent_count_ > 1 ? finders_[1].nearest(ring.position) : first,
                saturate(4 * (end_ - ring.arc) / (end_ - start_))};
    }

private:
    // The parent, and the sister fork next to this one, if there is one.
    std::array<CylinderFinder<Ring>, 2> finders_;
    std::size_t parent_count_ = 0;
    float start_ = 0;
    float end_ = 0;
};

}  // namespace tw
