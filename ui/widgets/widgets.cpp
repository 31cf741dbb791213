#include "ui/widgets/widgets.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace tw::ui {

using theme::em;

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

void expect_focus() {
    constexpr int kFramesToFocus = 3;
    static_cast<WidgetReport*>(ImGui::GetIO().UserData)->focus_frames = kFramesToFocus;
}

void focus_next_field() {
    expect_focus();
    ImGui::SetWindowFocus();  // ImGui 1.90.1 ignores the request from any other window.
    ImGui::SetKeyboardFocusHere();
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
    ImGui::SetNextWindowPos({item.lower.x, upward ? item.lower.y - 2 : item.upper.y + 2},
                            ImGuiCond_Always, {0, upward ? 1.F : 0.F});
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
