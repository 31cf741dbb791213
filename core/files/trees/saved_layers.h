// The artist's own ready-made layers. Each group is a preset that holds nothing else.
#pragma once

#include "core/document/explore/ready_layers.h"
#include "core/files/files.h"

namespace tw {

// It never replaces another. Returns the new file.
Result<Path> save_layer_group(const LayerGroup& group, const Path& folder);
Result<LayerGroup> load_layer_group(const Path& file);

}  // namespace tw
