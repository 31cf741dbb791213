// Draws a lone tree's set: its grounds, supports, obstacles and trellises.
#pragma once

#include "render/draw_context.h"

namespace tw {

void schedule_scenery(DrawContext& context, bool depth_only);

}  // namespace tw
