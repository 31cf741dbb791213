// The picture of the tree, and the camera's mouse controls.
#pragma once

#include <imgui.h>
#include <functional>

#include "core/scene/screen.h"
#include "ui/state/tools.h"
#include "ui/state/tree_view.h"
#include "ui/widgets/items.h"

namespace tw::ui {

// Brings the picture up to date and adds it to the window. It is told whether more changes are on
// their way.
using DrawPicture = std::function<void(Rect area, bool moving)>;

// What the pointer is doing on the picture, apart from moving the camera.
struct Pointer {
    Vec2 place{0};
    bool hovers = false;
    bool clicked = false;
    bool asks_for_menu = false;
    // Of a tool that takes drags.
    bool starts = false;
    bool drags = false;
    bool ends = false;
};

// A place on a surface is stored a little way off it, which marks the side.
inline Vec3 just_outside(const Contact& contact) {
    constexpr float kGap = 0.02F;
    return contact.point + contact.normal * kGap;
}

// Both are for a single tree.
struct PictureExtras {
    std::function<void(const Screen& screen)> draw_behind;
    std::function<void(const Screen& screen, const Pointer& pointer)> draw_over;
};

void draw_viewport(TreeView& view, const LiveTree& live, const Tools& tools, Rect area,
                   const DrawPicture& draw_picture, const PictureExtras& extras);

}  // namespace tw::ui
