#include "ui/panels/viewport/notice_list.h"

#include "core/base/text.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_task(const Jobs::Job& task) {
    ImGui::PushID(&task);
    text(task.label);
    ImGui::Dummy({em(16), ImGui::GetFrameHeight()});
    mark("task.progress");
    const Rect item = last_item();
    const Vec2 half(item.size().x / 2, em(0.2F));
    const Vec2 lower = item.centre() - half;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(lower), to_im(lower + 2.F * half), theme::kFieldHover, half.y);
    draw.AddRectFilled(
        to_im(lower),
        to_im(lower + 2.F * half * Vec2(std::clamp(task.progress.fraction(), 0.03F, 1.F), 1)),
        theme::kAccent, half.y);
    ImGui::SameLine(0, em(0.8F));
    if (button("task.cancel", "Cancel")) task.progress.cancel();
    ImGui::PopID();
}

}  // namespace

void NoticeList::draw(Notices& notices, const Jobs& jobs, std::string_view activity, Rect area) {
    constexpr std::size_t kMostShown = 6;
    const double now = ImGui::GetTime();
    for (Notice& notice : std::exchange(notices, {})) {
        const double seconds = notice.tone == Tone::done ? 4 : 12;
        shown_.push_back({std::move(notice), now + seconds});
    }
    std::erase_if(shown_, [&](const Shown& shown) { return shown.until < now; });
    if (shown_.empty() && activity.empty() && !jobs.busy()) return;

    begin_overlay("notices", {area.centre().x, area.upper.y - em(3.6F)}, {0.5F, 1},
                  jobs.busy() ? Overlay::text_and_buttons : Overlay::text);
    // The rest wait their turn.
    for (std::size_t i = kMostShown; i < shown_.size(); ++i)
        shown_[i].until += ImGui::GetIO().DeltaTime;
    for (const Shown& shown : std::span(shown_).first(std::min(shown_.size(), kMostShown))) {
        const auto tone = static_cast<std::size_t>(shown.notice.tone);
        text(shown.notice.tone == Tone::done ? icon::kCheck : icon::kWarning,
             std::array{theme::kAccent, theme::kWarning, theme::kError}[tone]);
        ImGui::SameLine();
        wrapped_text(sentence(shown.notice.text), std::min(em(36), area.size().x - em(5)));
        mark(std::array{"notice", "warning_notice", "error_notice"}[tone]);
    }
    for (const Jobs::Job& task : jobs.running()) draw_task(task);
    if (!activity.empty()) text(activity, theme::kAccent);
    ImGui::End();
}

}  // namespace tw::ui
