// The strip of tools beside the picture, and the card that shows the settings of the one in use.
#pragma once

#include "ui/commands/commands.h"
#include "ui/widgets/items.h"

namespace tw::ui {

void draw_tool_strip(const Commands& commands, Rect area);

// It is always in the top right corner of `area`. Returns whether it was asked to close. End it
// with ImGui::End().
bool begin_card(std::string_view title, std::string_view detail, Rect area);

// Of each of so many buttons in one row of the card.
float card_column(int columns);

void card_hint(std::string_view words);

}  // namespace tw::ui
