// A paddle or a heart as a whole surface, which ripples, furls, and hangs in strips where it has
// split.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

// Its texture coordinates are those of one cell. `foot` is how far up that its stalk meets it.
void add_big_leaf(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, float foot,
                  Detail detail);

}  // namespace tw
