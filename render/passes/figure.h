// Draws a person beside the tree, if the scene has one.
#pragma once

#include "render/draw_context.h"

namespace tw {

Box figure_bounds(const Composition& composition);

void schedule_figure(DrawContext& context, bool depth_only);

}  // namespace tw
