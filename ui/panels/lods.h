// The levels of detail: how they are viewed, and what each really holds.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

// The top of the inspector's LOD page.
void draw_lod_panel(Workbench& bench);

// Over the picture: the names under a grid of levels, or a forest's counts.
void draw_lod_overlay(const Workbench& bench, Rect area);

}  // namespace tw::ui
