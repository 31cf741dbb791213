// An editor for a leaf's outline: drag its points, and the other half follows.
#pragma once

#include "core/base/params/spec.h"

namespace tw::ui {

// A small picture of the outline, which opens the editor. Returns the new points if they changed.
std::optional<Polyline> margin_button(const ParamSpec& param, const Polyline& margin, float width);

}  // namespace tw::ui
