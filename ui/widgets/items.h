// Where the items of a frame are, and which of them has the focus.
#pragma once

#include <map>
#include <string>

#include "core/base/colour.h"
#include "core/base/math.h"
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

void focus_next_field();
// Says that a field will ask for the focus in the next frame.
void expect_focus();

}  // namespace tw::ui
