#include "core/foliage/pedicels.h"

namespace tw {
namespace {

// It leaves `from` in a straight line, and curves into its last direction.
void add_curved(MeshDraft& draft, Vec3 from, const Pedicel& own, glm::ivec2 cells) {
    constexpr float kLead = 0.35F;  // Of its length.
    const Vec3 run = own.end - from;
    const Vec3 control = own.end - own.arriving * (kLead * glm::length(run));
    const Vec3 side = normalize_or(glm::cross(run, own.arriving), perpendicular(own.arriving));
    draft.add_surface(cells, Sides::meet, [&](Vec2 cell) {
        // The rings crowd at its end.
        const float t = 1 - square(1 - cell.y);
        const Vec3 along = normalize_or(mix(control - from, own.end - control, t), own.arriving);
        const float radius = own.radius * (cell.y == 1 ? own.swelling : 1);
        return SurfacePoint{mix(mix(from, control, t), mix(control, own.end, t), t) +
                                (side * std::cos(kTau * cell.x) +
                                 glm::cross(along, side) * std::sin(kTau * cell.x)) *
                                    radius,
                            own.uv};
    });
}

}  // namespace

void add_pedicel(MeshDraft& draft, const OrganPose& pose, const Pedicel& own, Detail detail) {
    constexpr float kOfRay = 1.5F;  // Its radius, in a pedicel's.
    constexpr float kOvershoot = 1.4F;
    const Vec3 fork = pose.foot - pose.pedicel;
    if (detail >= Detail::modelled) {
        add_curved(draft, fork, own, detail == Detail::close ? glm::ivec2(7, 6) : glm::ivec2(3, 3));
        if (pose.ray != Vec3(0))
            add_curved(draft, fork - pose.ray,
                       {fork, glm::normalize(pose.ray), kOfRay * own.radius, 1, own.uv}, {4, 1});
        return;
    }
    // A spike's point is not seen, so each reaches past the fork.
    draft.add_spike(own.end, mix(own.end, fork, kOvershoot), kOfRay * own.radius, own.uv);
    if (pose.ray != Vec3(0))
        draft.add_spike(fork - pose.ray, fork + pose.ray * (kOvershoot - 1),
                        kOfRay * kOfRay * own.radius, own.uv);
}

}  // namespace tw
