// Cheap round shadows under trunks and foliage, flat or raised into shallow cones.
#pragma once

#include "render/stage.h"

namespace tw {

void schedule_blob_shadows(Stage& stage, std::span<const Batch> trees);

}  // namespace tw
