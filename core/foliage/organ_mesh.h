// The meshes of a layer's organs, in each of their forms.
#pragma once

#include "core/base/geometry/outline.h"
#include "core/base/geometry/part.h"
#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"
#include "core/structure/skeleton.h"

namespace tw {

// The fourth part of each tangent is how far the vertex flutters, and that of each normal is its
// blade's openness. Each blade is cut to `outline`, which may be null. `midrib` becomes part of the
// mesh.
Mesh organ_mesh(const LayerSpec& layer, std::span<const OrganPose> organs, Forms::Index form,
                const Outline* outline = nullptr, const Mesh& midrib = {});

// Finer than the modelled form, for a close-up. Empty for flat cards and the artist's meshes.
Mesh close_organ_mesh(const LayerSpec& layer, std::span<const OrganPose> organs,
                      const Mesh& midrib = {});

// In the modelled form of one organ among so many.
double usual_triangles_of(const LayerSpec& layer, double count);

// One of a generator's leaves, to be scaled by its placement's size.
Mesh plain_leaf_mesh(const LayerSpec& layer, const Skeleton& tree,
                     const Outline* outline = nullptr);

}  // namespace tw
