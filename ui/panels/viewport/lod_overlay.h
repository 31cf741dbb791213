// Over the picture: the names under a grid of LODs, or a forest's counts.
#pragma once

#include "ui/state/tree_view.h"
#include "ui/widgets/items.h"

namespace tw::ui {

void draw_lod_overlay(const Tree& tree, const TreeView& view, Rect area);

}  // namespace tw::ui
