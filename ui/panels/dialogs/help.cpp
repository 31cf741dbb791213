#include "ui/panels/dialogs/help.h"

#include "ui/panels/dialogs/cards.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_help_line(std::string_view action, std::string_view meaning, float indent) {
    const float left = ImGui::GetCursorPosX();
    text(action, theme::kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + indent);
    text(meaning);
}

void draw_mouse_help() {
    using Lines = std::initializer_list<std::array<const char*, 2>>;
    const auto draw_part = [](const char* title, Lines lines) {
        text(title, theme::kText, theme::heading_font());
        for (const auto& [action, meaning] : lines) draw_help_line(action, meaning, em(6.2F));
        ImGui::Dummy({0, em(0.5F)});
    };
    draw_part("In the picture", {{"Drag", "Orbit"},
                                 {"Right-drag", "Pan"},
                                 {"Wheel", "Zoom to the pointer"},
                                 {"Click", "Pick, and orbit there"},
                                 {"Shift-click", "Pick several"},
                                 {"Right-click", "What can be done"},
                                 {"Drop a file", "Open or use it"}});
    draw_part("With a pencil or brush", {{"Right-drag", "Orbit"}, {"Shift-drag", "Pan"}});
    draw_part("On a value", {{"Drag", "Change it"},
                             {"Shift-drag", "Change it finely"},
                             {"Click", "Type a number"},
                             {"Hover", "Learn what it does"}});
}

}  // namespace

void draw_help(Sheet& open, const Commands& commands) {
    if (!begin_sheet(open, Sheet::help, "Mouse and keys", em(56))) return;
    text(
        "Choose a plant, shape it on the Essentials page, then export it. Every change can be "
        "undone.",
        theme::kDim);
    mark("help");
    ImGui::Dummy({0, em(0.4F)});
    ImGui::BeginGroup();
    draw_mouse_help();
    ImGui::EndGroup();
    std::vector<Command> keyed;
    std::ranges::copy_if(commands.all(), std::back_inserter(keyed),
                         [](const Command& command) { return !command.keys.empty(); });
    const std::size_t rows = (keyed.size() + 1) / 2;
    for (std::size_t column = 0; column < 2; ++column) {
        ImGui::SameLine(em(column == 0 ? 17.5F : 37.5F));
        ImGui::BeginGroup();
        text(column == 0 ? "Keys" : "", theme::kText, theme::heading_font());
        for (std::size_t i = column * rows; i < std::min(keyed.size(), (column + 1) * rows); ++i)
            draw_help_line(keys_as_labelled(keyed[i].keys), keyed[i].label,
                           em(column == 0 ? 6.6F : 5));
        ImGui::EndGroup();
    }
    ImGui::EndPopup();
}

}  // namespace tw::ui
