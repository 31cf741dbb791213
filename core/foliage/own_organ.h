// Makes a layer's prototype from the artist's own shoot, flower or fruit.
#pragma once

#include "core/foliage/prototypes.h"

namespace tw {

// Fills in all but the spec, from the mesh that its layer names. On failure nothing is changed.
Result<> read_own_organ(Prototypes& organ);

}  // namespace tw
