#include "ui/widgets/menus.h"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace tw::ui {

using theme::em;

bool begin_dropdown(std::string_view name, std::string_view shown, float width) {
    const std::string id(name);
    if (button(name, "", Look::plain, width)) ImGui::OpenPopup(id.c_str());
    const Rect item = last_item();
    ImGui::PushClipRect(to_im(item.lower), {item.upper.x - em(1.4F), item.upper.y}, true);
    text_over_item(shown, 0);
    ImGui::PopClipRect();
    text_over_item(icon::kDown, 1 - em(0.4F) / width, theme::kDim);
    return begin_list_below(id, width);
}

bool begin_list_below(const std::string& name, float width) {
    if (!ImGui::IsPopupOpen(name.c_str())) return false;
    const Rect item = last_item();

    const float below = ImGui::GetIO().DisplaySize.y - item.upper.y;
    const bool upward = below < em(16) && item.lower.y > below;
    const float left = std::min(item.lower.x, ImGui::GetIO().DisplaySize.x - width - em(0.5F));
    ImGui::SetNextWindowPos({left, upward ? item.lower.y - 2 : item.upper.y + 2}, ImGuiCond_Always,
                            {0, upward ? 1.F : 0.F});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {kHuge, (upward ? item.lower.y : below) - em()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.4F), em(0.4F)});
    const bool open = ImGui::BeginPopup(name.c_str(), ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return open;
}

bool close_menus() {
    const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
    int kept = 0;
    for (int level = 0; level < open.Size; ++level) {
        if (open[level].Window != nullptr &&
            (open[level].Window->Flags & ImGuiWindowFlags_Modal) != 0)
            kept = level + 1;
    }
    if (kept == open.Size) return false;
    ImGui::ClosePopupToLevel(kept, true);
    return true;
}

bool list_item(std::string_view name, std::string_view label, bool selected) {
    const float natural =
        ImGui::CalcTextSize(label.data(), label.data() + label.size()).x + em(1.5F);
    ImGui::PushID(name.data(), name.data() + name.size());
    const bool pressed = ImGui::Selectable(
        "##item", selected,
        int{ImGuiSelectableFlags_AllowDoubleClick} | ImGuiSelectableFlags_SpanAvailWidth,
        {std::min(natural, em(22)), em(1.25F)});
    ImGui::PopID();
    text_over_item(label, 0);
    mark(name);
    return pressed;
}

std::optional<int> choice_dropdown(std::string_view name, std::span<const Choice> choices,
                                   int chosen, float width) {
    if (!begin_dropdown(name, choices[chosen].label, width)) return std::nullopt;
    std::optional<int> picked;
    for (int index = 0; const Choice& choice : choices) {
        if (list_item(fmt::format("{}={}", name, choice.name), choice.label, index == chosen))
            picked = index;
        ++index;
    }
    ImGui::EndPopup();
    return picked;
}

}  // namespace tw::ui
