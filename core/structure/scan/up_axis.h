// Tells a cloud that lies on its side, as one from a program with Y up does.
#pragma once

#include <span>

#include "core/base/math.h"

namespace tw::scan {

// Whether it clearly stands on a trunk along -z, and on none along y.
bool lies_on_its_side(std::span<const Vec3> cloud);

}  // namespace tw::scan
