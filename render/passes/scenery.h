// Draws a lone tree's set: its grounds, supports, obstacles and trellises.
#pragma once

#include "render/draw_context.h"

namespace tw {

// As much of it as may shade the tree, or be shaded by it. It may be empty.
Box scenery_bounds(const Composition& composition);

// `bind_noise` is called before any is drawn in colour. Without it, only depths are drawn.
void schedule_scenery(DrawContext& context, const std::function<void()>& bind_noise = {});

}  // namespace tw
