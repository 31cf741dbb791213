// Draws a lone tree's set: its grounds, supports, obstacles and trellises.
#pragma once

#include "render/draw_context.h"

namespace tw {

// `bind_noise` is called before any is drawn in colour. Without it, only depths are drawn.
void schedule_scenery(DrawContext& context, const std::function<void()>& bind_noise = {});

}  // namespace tw
