// Draws what stands beside the tree: a person, if the scene has one, and its scenery.
#pragma once

#include "render/draw_context.h"

namespace tw {

Box figure_bounds(const Composition& composition);

void schedule_figure(DrawContext& context, bool depth_only);

}  // namespace tw
