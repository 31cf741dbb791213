// The sliders of the add-on's panel, described so that it needs to know none of them.
#pragma once

#include "core/base/params/json.h"
#include "core/tree/tree.h"

namespace tw::blender {

// Each has its value, its limits, and the option that changes it on the command line.
Json controls_of(const Tree& tree);

}  // namespace tw::blender
