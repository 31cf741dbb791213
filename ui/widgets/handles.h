// Lines and grips that are drawn over the picture, at points of the tree.
#pragma once

#include "core/scene/screen.h"
#include "ui/widgets/items.h"
#include "ui/widgets/theme.h"

namespace tw::ui {

// With a dark edge, so that it shows against sky and leaves alike.
void draw_path(const Screen& screen, std::span<const Vec3> points, ImU32 colour, float thickness);

// It lies over the picture, and is the last item afterwards. Returns whether it is being dragged.
bool grip(std::string_view name, Vec2 place, std::string_view help, float size = 1,
          ImU32 colour = theme::kMarker);

// While it is dragged, returns where the pointer takes it in the plane through `point` that faces
// `normal`.
std::optional<Vec3> handle(std::string_view name, const Screen& screen, Vec3 point, Vec3 normal,
                           std::string_view help);

}  // namespace tw::ui
