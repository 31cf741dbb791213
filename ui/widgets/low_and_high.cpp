#include "ui/widgets/low_and_high.h"

#include "core/base/embedded.h"
#include "ui/widgets/labels.h"

namespace tw::ui {

void LowAndHigh::draw(std::string_view key, float width) {
    const std::string_view file = find_embedded(embedded_controls(), key);
    if (file.empty()) return;
    ThumbnailPtr& pair = pairs_[std::string(key)];
    if (!pair) pair = std::make_shared<Thumbnail>(Thumbnail{.is_lasting = true, .supplied = file});
    const ImVec2 size(width, width / 2);
    if (pair->is_done()) {
        ImGui::Image(pair->picture.texture, size, {0, 1}, {1, 0});
    } else {
        ImGui::Dummy(size);
        waiting_ = pair;
    }
    const float left = ImGui::GetCursorPosX();
    text("Low", theme::kDim, theme::small_font());
    ImGui::SameLine(left + width / 2);
    text("High", theme::kDim, theme::small_font());
}

void LowAndHigh::ask(std::vector<ThumbnailPtr>& wanted) {
    if (waiting_) wanted.push_back(std::exchange(waiting_, nullptr));
}

}  // namespace tw::ui
