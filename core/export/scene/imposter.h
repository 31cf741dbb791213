// A hemi-octahedral imposter (Brucks 2018): one quad, and pictures from a whole hemisphere.
#pragma once

#include <stop_token>
#include "core/export/options.h"
#include "core/tree/tree.h"

namespace tw {

inline constexpr int kImposterFrames = 16;  // Along each side of the atlas.
inline constexpr const char* kImposterMaterial = "imposter_leaves";

// The way to the camera of one frame. data/engines/imposter.glsl has the same.
Vec3 imposter_view(glm::ivec2 frame);

// `tree` with one in place of its billboard. Without its shader it shows the view from +Z.
TreePtr with_imposter(const Tree& tree, const ExportOptions& options, bool is_baked,
                      const std::stop_token& stop);

}  // namespace tw
