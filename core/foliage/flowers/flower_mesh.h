// A flower's sepals, petals, stamens and heart, from bud to full bloom.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

// It faces along its pose, whose length is its width when it is open.
void add_flower(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, Detail detail);

int petals_of(const LayerSpec& layer);

}  // namespace tw
