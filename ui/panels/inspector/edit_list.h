// The By hand page: what has been drawn, placed, brushed and edited, each with a way to take it
// back.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/picking.h"

namespace tw::ui {

struct EditList {
    Session& session;
    const LiveTree& live;
    TreeView& view;
    Picking& picking;
    const Commands& commands;
};

void draw_edit_list(const EditList& list);

}  // namespace tw::ui
