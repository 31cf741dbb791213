// The export dialog.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

void ask_to_export(Workbench& bench);

}  // namespace tw::ui
