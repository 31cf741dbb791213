// The levels of detail: how they are viewed, and what each really holds.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/tree_view.h"
#include "ui/widgets/items.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

struct LodPanel {
    Session& session;
    const LiveTree& live;
    TreeView& view;
    ParamRows& rows;
    const Commands& commands;
};

// The top of the inspector's LOD page.
void draw_lod_panel(const LodPanel& panel);

}  // namespace tw::ui
