#include "ui/widgets/areas.h"

namespace tw::ui {

using theme::em;

void begin_area(const char* name, Rect area, ImU32 background, Vec2 padding) {
    ImGui::SetNextWindowPos(to_im(area.lower));
    ImGui::SetNextWindowSize(to_im(area.size()));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_im(padding));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void begin_overlay(const char* name, Vec2 position, Vec2 pivot, Overlay contents) {
    ImGui::SetNextWindowPos(to_im(position), ImGuiCond_Always, to_im(pivot));
    // Plain buttons would be lost on glass.
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          contents == Overlay::text_and_buttons ? theme::kPanel : theme::kGlass);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, contents == Overlay::buttons
                                                         ? ImVec2(em(0.3F), em(0.3F))
                                                         : ImVec2(em(0.75F), em(0.5F)));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     (contents == Overlay::text ? ImGuiWindowFlags_NoInputs : 0));
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

bool begin_dialog(const char* name, bool is_open, float width) {
    if (is_open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos(to_im(to_vec(ImGui::GetIO().DisplaySize) / 2.F), ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.6F));
    const bool shown = ImGui::BeginPopupModal(
        name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown || is_open) return shown;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

}  // namespace tw::ui
