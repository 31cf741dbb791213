// The large dialogs that offer trees as pictures, and the cards in them.
#pragma once

#include "ui/state/navigation.h"
#include "ui/state/thumbnail.h"
#include "ui/widgets/items.h"

namespace tw::ui {

// With a title and a button that closes it. If it is shown, close it with ImGui::EndPopup().
bool begin_sheet(Sheet& open, Sheet sheet, std::string_view title, float width);

// Returns whether it was clicked. If its picture is not drawn yet, it joins those `wanted`.
bool tree_card(std::vector<ThumbnailPtr>& wanted, std::string_view name,
               const ThumbnailPtr& thumbnail, std::string_view caption, float side,
               bool is_open = false);

}  // namespace tw::ui
