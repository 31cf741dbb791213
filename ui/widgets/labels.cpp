#include "ui/widgets/labels.h"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace tw::ui {

using theme::em;

void text(std::string_view words, ImU32 colour, ImFont* font) {
    if (font != nullptr) ImGui::PushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    const char* start = words.empty() ? "" : words.data();
    ImGui::TextUnformatted(start, start + words.size());
    ImGui::PopStyleColor();
    if (font != nullptr) ImGui::PopFont();
}

void wrapped_text(std::string_view words, float width, ImU32 colour) {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    text(words, colour);
    ImGui::PopTextWrapPos();
}

void text_over_item(std::string_view words, float align, ImU32 colour) {
    text_in(last_item(), words, align, colour);
}

void text_in(Rect area, std::string_view words, float align, ImU32 colour) {
    if (words.empty()) return;
    const Vec2 size = to_vec(ImGui::CalcTextSize(words.data(), words.data() + words.size()));
    const float margin = align == 0 ? ImGui::GetStyle().FramePadding.x : 0;
    const Vec2 start =
        area.lower + glm::max((area.size() - size) * Vec2(align, 0.5F), Vec2(margin, 0));
    const ImVec4 clip(area.lower.x, area.lower.y, area.upper.x - margin, area.upper.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_im(glm::round(start)),
                                        ImGui::GetColorU32(colour), words.data(),
                                        words.data() + words.size(), 0, &clip);
}

bool wants_tooltip() {
    constexpr float kRestSeconds = 0.45F;
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive() &&
           ImGui::GetCurrentContext()->HoveredIdNotActiveTimer > kRestSeconds;
}

std::string keys_as_labelled(std::string_view keys) {
    constexpr std::string_view kControl = "Ctrl";
    if (!ImGui::GetIO().ConfigMacOSXBehaviors || !keys.starts_with(kControl))
        return std::string(keys);
    return fmt::format("Cmd{}", keys.substr(kControl.size()));
}

void tooltip(std::string_view words, std::string_view keys) {
    if (!wants_tooltip()) return;
    ImGui::BeginTooltip();
    wrapped_text(words, em(22));
    if (!keys.empty()) {
        ImGui::SameLine(0, em());
        text(keys_as_labelled(keys), theme::kDim);
    }
    ImGui::EndTooltip();
}

}  // namespace tw::ui
