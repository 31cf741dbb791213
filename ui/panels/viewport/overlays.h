// What floats in the corners of the picture.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/tree_view.h"

namespace tw::ui {

void draw_figures(const Tree& tree, float height, const TreeView& view, Rect area);
void draw_view_tools(TreeView& view, const Commands& commands, bool beside_timeline, Rect area);
// Why the tree could not be built, and its warnings.
void draw_faults(const LiveTree& live, bool below_timeline, Rect area);

}  // namespace tw::ui
