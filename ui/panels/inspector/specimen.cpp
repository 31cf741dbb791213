#include "ui/panels/inspector/specimen.h"

#include "core/tree/specimen.h"
#include "ui/widgets/items.h"

namespace tw::ui {

void Specimen::draw(const TreePtr& tree, int layer, float side) {
    constexpr float kRadiansASecond = 1.2F;
    ImGui::Dummy({side, side});
    mark("specimen");
    const Rect area = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(area.lower), to_im(area.upper),
                       IM_COL32(kSpecimenSky.r, kSpecimenSky.g, kSpecimenSky.b, 255),
                       theme::em(0.3F));
    if (!tree) return;
    const bool is_new = std::exchange(shown_layer_, layer) != layer || shown_tree_.lock() != tree;
    shown_tree_ = tree;
    if (is_new) parts_ = specimen_of(*tree, layer);
    if (parts_.empty()) return;
    is_turning_ = ImGui::IsItemHovered();
    if (is_turning_) azimuth_ += kRadiansASecond * std::min(ImGui::GetIO().DeltaTime, 0.1F);
    if (is_turning_ || is_new)
        picture_ = services_.upload(
            picture_of_organ(*tree, layer, parts_, azimuth_, static_cast<int>(side)));
    draw.AddImage(picture_.texture, to_im(area.centre() - side / 2),
                  to_im(area.centre() + side / 2), {0, 1}, {1, 0});
}

}  // namespace tw::ui
