#include "ui/widgets/controls.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace tw::ui {

using theme::em;

bool button(std::string_view name, std::string_view label, Look look, float width) {
    const bool primary = look == Look::primary;
    const ImU32 resting = look == Look::chosen  ? theme::kFill
                          : look == Look::quiet ? 0
                                                : theme::kField;
    ImGui::PushStyleColor(ImGuiCol_Button, primary ? theme::kAccent : resting);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, primary ? IM_COL32(165, 222, 140, 255)
                                                  : look == Look::chosen ? theme::kFill
                                                                         : theme::kFieldHover);
    ImGui::PushFont(primary ? theme::heading_font() : ImGui::GetFont());
    const float natural = ImGui::CalcTextSize(label.data(), label.data() + label.size()).x +
                          2 * ImGui::GetStyle().FramePadding.x;
    ImGui::PushID(name.data(), name.data() + name.size());
    const bool pressed =
        ImGui::Button("##button", {width > 0 ? width : natural, ImGui::GetFrameHeight()});
    ImGui::PopID();
    text_over_item(label, 0.5F, primary ? theme::kBar : theme::kText);
    ImGui::PopFont();
    ImGui::PopStyleColor(2);
    mark(name);
    return pressed;
}

bool toggle(bool& value) {
    const bool pressed = ImGui::InvisibleButton("toggle", {em(2.2F), ImGui::GetFrameHeight()});
    value = value != pressed;
    const Rect item = last_item();
    const float radius = em(0.56F);
    const float middle = item.centre().y;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({item.lower.x, middle - radius}, {item.upper.x, middle + radius},
                       ImGui::GetColorU32(value ? theme::kFill : theme::kFieldHover), radius);
    draw.AddCircleFilled({value ? item.upper.x - radius : item.lower.x + radius, middle},
                         radius * 0.72F, ImGui::GetColorU32(value ? theme::kAccent : theme::kDim));
    return pressed;
}

bool section_heading(const std::string& name, std::optional<bool> folded) {
    ImGui::Dummy({0, em(0.1F)});
    const bool pressed = ImGui::InvisibleButton(("section " + name).c_str(), {room(), em(1.5F)});
    mark("section:" + name);
    const Rect item = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine(to_im(item.lower), {item.upper.x, item.lower.y}, theme::kField);
    ImGui::PushFont(theme::heading_font());
    draw.AddText({item.lower.x, item.lower.y + em(0.45F)}, theme::kText, name.c_str());
    if (folded) {
        draw.AddText({item.upper.x - em(), item.lower.y + em(0.45F)},
                     ImGui::IsItemHovered() ? theme::kText : theme::kDim,
                     *folded ? icon::kRight : icon::kDown);
    }
    ImGui::PopFont();
    return pressed;
}

float row_label(std::string_view label, bool changed) {
    ImGui::InvisibleButton(fmt::format("label {}", label).c_str(),
                           {em(7.4F), ImGui::GetFrameHeight()});
    const Rect item = last_item();
    text_in({item.lower - Vec2(ImGui::GetStyle().FramePadding.x, 0), item.upper + Vec2(em(), 0)},
            label, 0, changed ? theme::kAccent : IM_COL32(200, 206, 203, 255));
    ImGui::SameLine(0, 0);
    return room();
}

bool reset_button(const std::string& name) {
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(1.2F));
    return button(name + ".reset", icon::kUndo, Look::quiet, em(1.2F));
}

void search_field(const char* name, const char* hint, std::string& words, float width) {
    const float margin = em(1.9F);
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {margin, ImGui::GetStyle().FramePadding.y});
    ImGui::InputTextWithHint(fmt::format("##{}", name).c_str(), hint, &words,
                             ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    mark(name);
    const Rect item = last_item();
    text_in({item.lower, {item.lower.x + margin, item.upper.y}}, icon::kSearch, 0.5F, theme::kDim);
    if (words.empty()) return;
    ImGui::SameLine(0, 0);
    if (button(fmt::format("{}.clear", name), icon::kClose, Look::quiet, em(1.4F))) words.clear();
}

}  // namespace tw::ui
