// The menu bar, which lists every command with its keys.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

void draw_menus(Workbench& bench, Rect area);

}  // namespace tw::ui
