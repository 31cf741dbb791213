// Hands images and OpenGL's textures to Dear ImGui to draw.
#pragma once

#include "core/base/image/image.h"
#include "ui/widgets/items.h"
#include "ui/widgets/picture.h"

namespace tw {

ui::Picture upload_picture(const Image& image);

// Lays a rendered picture over the current window. ImGui's own blending would darken its edges.
void draw_premultiplied(unsigned texture, ui::Rect area);

}  // namespace tw
