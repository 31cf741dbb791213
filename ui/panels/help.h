// The mouse and every key, on one screen.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

void draw_help(Workbench& bench);

}  // namespace tw::ui
