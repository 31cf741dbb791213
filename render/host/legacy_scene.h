// The camera, light and fog of a program written for fixed-function OpenGL.
#pragma once

#include "render/shot.h"

namespace tw {

// Both need a compatibility context.
Matrices legacy_matrices();

// If they are enabled, light 0 places the sun and the fog is the host's. The shot has its camera.
void take_legacy_light_and_fog(Shot& shot);

}  // namespace tw
