// The menu bar, which lists every command with its keys.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/tree_files.h"
#include "ui/state/tree_view.h"
#include "ui/widgets/items.h"

namespace tw::ui {

struct Menus {
    const Commands& commands;
    TreeFiles& files;
    Preferences& preferences;
    TreeView& view;
    Session& session;
};

void draw_menus(const Menus& menus, Rect area);

}  // namespace tw::ui
