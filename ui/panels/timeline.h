// Scrubs and plays a grown tree's life, over the picture.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

void draw_timeline(Workbench& bench, Rect area);

}  // namespace tw::ui
