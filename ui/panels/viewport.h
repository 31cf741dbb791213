// The picture of the tree, the camera's mouse controls, and what floats over them.
#pragma once

#include "ui/panels/shaping.h"
#include "ui/workbench.h"

namespace tw::ui {

// Brings the picture up to date and returns it. It is told whether more changes are on their way.
using DrawPicture = std::function<ImTextureID(bool moving)>;

void draw_viewport(Workbench& bench, Shaping& shaping, Rect area, const DrawPicture& draw_picture);

}  // namespace tw::ui
