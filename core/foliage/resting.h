// Keeps the leaves of a low rosette out of the ground.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

// Raises the organ that was added from the vertex `first`, about its foot, until it rests on the
// plane z = 0.
void rest_on_ground(MeshDraft& draft, std::size_t first, const OrganPose& organ);

}  // namespace tw
