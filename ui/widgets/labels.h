// Text and tooltips, none of which is ever taken for markup.
#pragma once

#include "ui/widgets/items.h"

namespace tw::ui {

void text(std::string_view words, ImU32 colour = theme::kText, ImFont* font = nullptr);
void wrapped_text(std::string_view words, float width, ImU32 colour = theme::kText);

// Drawn over the last item, and cut to fit it. `align` is 0 for left and 0.5 for the middle.
void text_over_item(std::string_view words, float align, ImU32 colour = theme::kText);

void text_in(Rect area, std::string_view words, float align, ImU32 colour = theme::kText);

// Whether the pointer has rested on the last item for long enough to want its tooltip.
bool wants_tooltip();
// On a Mac, Command does what Ctrl does elsewhere.
std::string keys_as_labelled(std::string_view keys);
void tooltip(std::string_view words, std::string_view keys = {});

}  // namespace tw::ui
