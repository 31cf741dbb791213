// The small stalks that join a floret or a fruit to its head.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

struct Pedicel {
    Vec3 end;       // Where the organ sits on it.
    Vec3 arriving;  // Its direction there.
    float radius;
    float swelling;  // Its radius at the end, in its radii.
    Vec2 uv;
};

// With the ray that it shares with its neighbours, if the pose has that.
void add_pedicel(MeshDraft& draft, const OrganPose& pose, const Pedicel& own, Detail detail);

}  // namespace tw
