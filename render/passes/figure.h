// Draws the person who stands beside the tree, if the scene has one.
#pragma once

#include "render/stage.h"

namespace tw {

Box figure_bounds(const Composition& composition);

void schedule_figure(Stage& stage, bool depth_only);

}  // namespace tw
