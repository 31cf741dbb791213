// The large dialogs that offer trees as pictures, and the cards in them.
#pragma once

#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

// With a title and a button that closes it. If it is shown, close it with ImGui::EndPopup().
bool begin_sheet(Workbench& bench, Sheet sheet, std::string_view title, float width);

// Returns whether it was clicked.
bool tree_card(Workbench& bench, std::string_view name, const ThumbnailPtr& thumbnail,
               std::string_view caption, float side, bool is_open = false);

}  // namespace tw::ui
