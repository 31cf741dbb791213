// Makes a group's prototypes: grown from its sliders, or from the artist's mesh.
#pragma once

#include "core/foliage/prototypes.h"

namespace tw {

// `earlier` may be null. Its textures are used again if they still fit.
Result<std::shared_ptr<const Prototypes>> make_prototypes(const GroupSpec& group, bool is_textured,
                                                          const Prototypes* earlier);

}  // namespace tw
