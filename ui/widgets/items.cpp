#include "ui/widgets/items.h"

#include <imgui_internal.h>

namespace tw::ui {

float room() {
    return ImGui::GetContentRegionAvail().x - theme::em(1.4F);
}

Rect last_item() {
    return {to_vec(ImGui::GetItemRectMin()), to_vec(ImGui::GetItemRectMax())};
}

unsigned active_item() {
    return ImGui::GetActiveID();
}

void mark(std::string_view name) {
    static_cast<WidgetReport*>(ImGui::GetIO().UserData)->landmarks[std::string(name)] = last_item();
}

void expect_focus() {
    constexpr int kFramesToFocus = 3;
    static_cast<WidgetReport*>(ImGui::GetIO().UserData)->focus_frames = kFramesToFocus;
}

void focus_next_field() {
    expect_focus();
    ImGui::SetWindowFocus();  // ImGui 1.90.1 ignores the request from any other window.
    ImGui::SetKeyboardFocusHere();
}

}  // namespace tw::ui
