// Scrubs and plays a grown tree's life, over the picture.
#pragma once

#include "ui/state/live_tree.h"
#include "ui/widgets/items.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

bool has_timeline(const Document& document);
// Draws nothing unless it has.
void draw_timeline(Session& session, LiveTree& live, ParamRows& rows, Rect area);

}  // namespace tw::ui
