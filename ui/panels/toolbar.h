// The bar across the top: presets, the seed, files and undo.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

void draw_toolbar(Workbench& bench, Rect area);

}  // namespace tw::ui
