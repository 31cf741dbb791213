// The bar across the top: presets, the seed, files and undo.
#pragma once

#include "ui/commands/commands.h"
#include "ui/widgets/items.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

void draw_toolbar(Session& session, ParamRows& rows, const Commands& commands, Rect area);
// The part of the toolbar that it leaves free for the menus.
Rect menu_area(Rect toolbar);

}  // namespace tw::ui
