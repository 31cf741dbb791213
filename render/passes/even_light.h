// A small leaf has its light found at its corners, and only its shadows at each pixel.
#pragma once

#include "render/batches.h"

namespace tw {

bool is_evenly_lit(const Shot& shot, const Batch& batch, const Part& part);

// Short where the normals disagree, as on a berry.
Vec3 mean_normal(const Mesh& mesh);

}  // namespace tw
