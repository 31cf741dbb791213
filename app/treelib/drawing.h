// Draws the composition, and preloads textures.
#pragma once

#include "app/treelib/plant.h"

namespace tw::lib {

// Zero until tw_preload_global_textures() has run.
TextureHandles preloaded_handles();

}  // namespace tw::lib
