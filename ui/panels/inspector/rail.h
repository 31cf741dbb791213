// The column of icons that picks the inspector's page.
#pragma once

#include "ui/state/navigation.h"
#include "ui/state/session.h"
#include "ui/widgets/items.h"

namespace tw::ui {

void draw_rail(const Session& session, Navigation& navigation, Rect area);

}  // namespace tw::ui
