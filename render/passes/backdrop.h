// Draws the sky, the ground and its grass, or the studio.
#pragma once

#include "render/draw_context.h"

namespace tw {

// With the hills and woods on its horizon.
void schedule_sky(DrawContext& context);
void schedule_ground(DrawContext& context);
void schedule_grass(DrawContext& context);

}  // namespace tw
