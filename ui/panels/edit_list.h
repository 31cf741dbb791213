// The page that lists the hand edits, those whose branch is gone included.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

void draw_edit_list(Workbench& bench);

}  // namespace tw::ui
