#include "ui/panels/notices.h"

#include "core/base/text.h"

namespace tw::ui {

void Notices::draw(Session& session, std::string_view activity, Rect area) {
    using theme::em;
    const double now = ImGui::GetTime();
    for (Notice& notice : std::exchange(session.notices, {})) {
        const double seconds = notice.is_error ? 12 : 4;
        shown_.push_back({std::move(notice), now + seconds});
    }
    std::erase_if(shown_, [&](const Shown& shown) { return shown.until < now; });
    if (shown_.empty() && activity.empty()) return;

    begin_overlay("notices", {area.centre().x, area.upper.y - em(3.6F)}, {0.5F, 1}, false);
    for (const Shown& shown : shown_) {
        const bool failed = shown.notice.is_error;
        text(failed ? icon::kWarning : icon::kCheck, failed ? theme::kError : theme::kAccent);
        ImGui::SameLine();
        wrapped_text(sentence(shown.notice.text), std::min(em(36), area.size().x - em(5)));
        mark(failed ? "error_notice" : "notice");
    }
    if (!activity.empty()) text(activity, theme::kAccent);
    ImGui::End();
}

}  // namespace tw::ui
