// The crown shapes as small pictures to pick from.
#pragma once

#include <optional>

#include "core/base/params/param.h"

namespace tw::ui {

// Returns the index of one that was clicked.
std::optional<Value> pick_crown_shape(const Param& param, const WeberPenn& tree, float width);

}  // namespace tw::ui
