// Makes a layer's prototype from the artist's own shoot, flower or fruit.
#pragma once

#include "core/foliage/prototypes.h"

namespace tw {

// Fills in all but the group, from the whole model in the assets of its first layer.
void use_own_model(Prototypes& made);

}  // namespace tw
