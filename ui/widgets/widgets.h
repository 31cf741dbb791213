// The small controls that the panels are made of.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/colour.h"
#include "core/base/math.h"
#include "core/params/param.h"
#include "ui/widgets/theme.h"

namespace tw::ui {

inline Vec2 to_vec(ImVec2 point) {
    return {point.x, point.y};
}

inline ImVec2 to_im(Vec2 point) {
    return {point.x, point.y};
}

inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

struct Rect {
    Vec2 lower;
    Vec2 upper;

    Vec2 centre() const { return (lower + upper) / 2.F; }
    Vec2 size() const { return upper - lower; }
};

// The width that is left in the inspector, short of its right margin.
float room();

Rect last_item();
// The identity of what is being dragged or typed into, or 0.
unsigned active_item();

// Where the named controls were drawn in the latest frame, so that tests can point at them.
using Landmarks = std::map<std::string, Rect, std::less<>>;

// What the widgets tell the editor. It is ImGui's user data.
struct WidgetReport {
    Landmarks landmarks;
    int focus_frames = 0;  // For which a field may yet be taking the focus.
};

// Names the last item.
void mark(std::string_view name);

// Opens an undecorated window at a fixed place. Close it with ImGui::End().
void begin_area(const char* name, Rect area, ImU32 background, Vec2 padding);

enum class Overlay { text, buttons, text_and_buttons };

// A translucent window that fits its contents, with the point `pivot` of it at `position`.
void begin_overlay(const char* name, Vec2 position, Vec2 pivot, Overlay contents);

// A modal window that is shown while `is_open`. If it is, close it with ImGui::EndPopup().
bool begin_dialog(const char* name, bool is_open, float width);

void text(std::string_view words, ImU32 colour = theme::kText, ImFont* font = nullptr);
void wrapped_text(std::string_view words, float width, ImU32 colour = theme::kText);

// Drawn over the last item, and cut to fit it. `align` is 0 for left and 0.5 for the middle.
void text_over_item(std::string_view words, float align, ImU32 colour = theme::kText);

void text_in(Rect area, std::string_view words, float align, ImU32 colour = theme::kText);

// Returns whether it was clicked. Without `folded` it has no arrow.
bool section_heading(const std::string& name, std::optional<bool> folded = std::nullopt);

// Starts a row of the inspector, and returns the width that is left for its controls.
float row_label(std::string_view label, bool changed);
// Ends such a row.
bool reset_button(const std::string& name);

void search_field(const char* name, const char* hint, std::string& words, float width);
void focus_next_field();
// Says that a field will ask for the focus in the next frame.
void expect_focus();

// Whether the pointer has rested on the last item for long enough to want its tooltip.
bool wants_tooltip();
// On a Mac, Command does what Ctrl does elsewhere.
std::string keys_as_labelled(std::string_view keys);
void tooltip(std::string_view words, std::string_view keys = {});

enum class Look { plain, quiet, primary, chosen };

// `name` is its identity and its landmark.
bool button(std::string_view name, std::string_view label, Look look = Look::plain,
            float width = 0);

bool toggle(bool& value);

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
