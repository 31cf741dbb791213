// Lays a curved grid flat with as little stretch as it can (Liu and others 2008).
#pragma once

#include "core/base/image/image.h"

namespace tw {

// `flat` comes as a first guess, of the same size. Its last row stays as it is.
void unroll(const Grid<Vec3>& points, int rounds, Grid<Vec2>& flat);

}  // namespace tw
