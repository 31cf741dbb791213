#include "ui/panels/viewport/tool_card.h"

#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

using theme::em;

void draw_tool_strip(const Commands& commands, Rect area) {
    constexpr std::string_view kPrefix = "tool:";
    begin_overlay("tool strip", {area.lower.x + em(0.7F), area.centre().y}, {0, 0.5F},
                  Overlay::buttons);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em(0.8F)});
    for (const Command& command : commands.all()) {
        if (!command.name.starts_with(kPrefix)) continue;
        const bool pressed =
            button(command.name, "", command.is_on() ? Look::chosen : Look::quiet, em(3.3F));
        const Rect item = last_item();
        text_in({item.lower, {item.upper.x, item.upper.y - em(0.9F)}}, command.icon, 0.5F);
        ImGui::PushFont(theme::small_font());
        text_in({{item.lower.x, item.upper.y - em(1.2F)}, item.upper},
                command.name.substr(kPrefix.size()), 0.5F);
        ImGui::PopFont();
        tooltip(command.label, command.keys);
        if (pressed) command.run();
    }
    ImGui::PopStyleVar(2);
    ImGui::End();
}

bool begin_card(std::string_view title, std::string_view detail, Rect area) {
    const float width = em(19.5F);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(area.size().y, em(4))});
    begin_overlay("card", {area.upper.x, area.lower.y}, {1, 0}, Overlay::text_and_buttons);
    ImGui::AlignTextToFramePadding();
    text(title, theme::kText, theme::heading_font());
    ImGui::SameLine();
    text(detail, theme::kDim);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(1.6F));
    return button("card.close", icon::kClose, Look::quiet, em(1.6F));
}

float card_column(int columns) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionMax().x - ImGui::GetStyle().WindowPadding.x + gap) /
                          static_cast<float>(columns) -
                      gap);
}

void card_hint(std::string_view words) {
    ImGui::PushFont(theme::small_font());
    wrapped_text(words, card_column(1), theme::kDim);
    ImGui::PopFont();
}

}  // namespace tw::ui
