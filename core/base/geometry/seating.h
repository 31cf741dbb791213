// Turns and moves the artist's model so that its foot is at the origin and it grows along z.
#pragma once

#include "core/base/geometry/mesh.h"

namespace tw {

enum class Seating {
    leaf,   // Its origin is trusted if that is on or near it.
    shoot,  // It stands on its lower end.
    fruit,  // It hangs from its top.
};

// The model is of unit size, as core/files/meshes/model.h gives it.
Mesh seated(Mesh model, Seating seating);

}  // namespace tw
