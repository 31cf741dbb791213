#include "ui/panels/dialogs/cards.h"

#include "core/base/text.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

using theme::em;

bool begin_sheet(Sheet& open, Sheet sheet, std::string_view title, float width) {
    if (!begin_dialog(std::string(title).c_str(), open == sheet, width)) return false;
    text(title, theme::kText, theme::large_font());
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(1.9F));
    if (button("sheet.close", icon::kClose, Look::quiet, em(1.9F))) open = Sheet::none;
    tooltip("Close", "Esc");
    return true;
}

CardGrid::CardGrid(float least_side) : gap(em(0.6F)) {
    const float room = ImGui::GetContentRegionAvail().x - gap;
    columns = std::max(1, static_cast<int>(room / least_side));
    side = std::floor((room + gap) / static_cast<float>(columns) - gap);
}

void CardGrid::place(int index) const {
    if (index % columns != 0) ImGui::SameLine(0, gap);
}

bool tree_card(std::vector<ThumbnailPtr>& wanted, std::string_view name,
               const ThumbnailPtr& thumbnail, std::string_view caption, float side, bool is_open) {
    const bool pressed = picture_card(
        thumbnail.get(), name, {thumbnail->picture, thumbnail->fault, caption}, side, is_open);
    if (ImGui::IsItemVisible() && !thumbnail->is_done()) wanted.push_back(thumbnail);
    return pressed;
}

bool picture_card(const void* identity, std::string_view name, const CardFace& face, float side,
                  bool is_open) {
    ImGui::PushID(identity);
    const bool pressed = ImGui::InvisibleButton("card", {side, side + em(1.6F)});
    ImGui::PopID();
    mark(name);
    if (!ImGui::IsItemVisible()) return false;

    const Rect card = last_item();
    const ImVec2 corner(card.upper.x, card.lower.y + side);
    const float rounding = em(0.4F);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(card.lower), to_im(card.upper), is_open ? theme::kFill : theme::kField,
                       rounding);
    if (face.picture.keeps_texture) {
        draw.AddImageRounded(face.picture.texture, to_im(card.lower), corner, {0, 1}, {1, 0},
                             IM_COL32_WHITE, rounding, ImDrawFlags_RoundCornersTop);
    } else {
        ImGui::PushFont(theme::large_font());
        text_in({card.lower, to_vec(corner)}, face.fault.empty() ? icon::kTree : icon::kWarning,
                0.5F, face.fault.empty() ? theme::kFieldHover : theme::kWarning);
        ImGui::PopFont();
    }
    const bool hovered = ImGui::IsItemHovered();
    text_in({{card.lower.x, corner.y}, card.upper}, face.caption, 0.5F,
            hovered ? theme::kAccent : theme::kText);
    if (hovered)
        draw.AddRect(to_im(card.lower), to_im(card.upper), theme::kAccent, rounding, 0, em(0.12F));
    if (!face.fault.empty()) tooltip(sentence(std::string(face.fault)));
    return pressed;
}

}  // namespace tw::ui
