// A small editor for a curve: drag a point, click to add one, and right-click to remove one.
#pragma once

#include "core/base/params/spec.h"

namespace tw::ui {

// Its height spans the parameter's slider. Returns the new curve if it changed.
std::optional<Curve> curve_field(const ParamSpec& param, Curve curve, float width);

// A small picture of the curve, which opens that editor.
std::optional<Curve> curve_button(const ParamSpec& param, const Curve& curve, float width,
                                  const char* along = "parent");

}  // namespace tw::ui
