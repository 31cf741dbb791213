// The column of icons that picks the inspector's page.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

void draw_rail(Workbench& bench, Rect area);

}  // namespace tw::ui
