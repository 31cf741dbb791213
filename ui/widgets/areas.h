// The windows that hold the editor's panels, overlays and dialogs.
#pragma once

#include "ui/widgets/items.h"

namespace tw::ui {

// Opens an undecorated window at a fixed place. Close it with ImGui::End().
void begin_area(const char* name, Rect area, ImU32 background, Vec2 padding);

enum class Overlay { text, buttons, text_and_buttons };

// A translucent window that fits its contents, with the point `pivot` of it at `position`.
void begin_overlay(const char* name, Vec2 position, Vec2 pivot, Overlay contents);

// A modal window that is shown while `is_open`. If it is, close it with ImGui::EndPopup().
bool begin_dialog(const char* name, bool is_open, float width);

}  // namespace tw::ui
