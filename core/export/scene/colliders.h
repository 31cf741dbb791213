// Capsules around the trunk and thickest limbs, for a game's physics.
#pragma once

#include <string>
#include <vector>
#include "core/base/geometry/mesh.h"
#include "core/export/options.h"
#include "core/structure/skeleton.h"

namespace tw {

struct Collider {
    std::string name;
    Vec3 from;  // The middles of its two round ends.
    Vec3 to;
    float radius;

    Mesh mesh() const;
};

// `node` is the name of the mesh that they belong to.
std::vector<Collider> colliders_of(const Skeleton& tree, const std::string& node, Target target);

}  // namespace tw
