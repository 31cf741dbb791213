// The export dialog, and sending the tree straight to Blender.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

void ask_to_export(Workbench& bench);

// As a GLB, with the dialog's choices. Asks where Blender is if it cannot be found.
void send_to_blender(Workbench& bench);

}  // namespace tw::ui
