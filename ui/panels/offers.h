// Questions that wait over the picture without blocking it: recovered work, and a dropped image.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

// Opens a tree, takes a mesh as the leaf, or asks what an image is for.
void take_dropped_file(Workbench& bench, const Path& path);

void draw_offers(Workbench& bench, Rect area);

}  // namespace tw::ui
