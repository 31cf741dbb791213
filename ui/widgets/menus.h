// Lists that drop down.
#pragma once

#include "core/base/params/param.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

// Looks like a menu, and opens as a popup. Close it with ImGui::EndPopup().
bool begin_dropdown(std::string_view name, std::string_view shown, float width);

// The popup of that name, if it is open, under the last item. Close it with ImGui::EndPopup().
bool begin_list_below(const std::string& name, float width);

// Returns whether a menu or a list was open. Dialogs stay.
bool close_menus();

// A row of a list. Its label is never taken for markup.
bool list_item(std::string_view name, std::string_view label, bool selected);

// Returns the index that was picked, if any.
std::optional<int> choice_dropdown(std::string_view name, std::span<const Choice> choices,
                                   int chosen, float width);

}  // namespace tw::ui
