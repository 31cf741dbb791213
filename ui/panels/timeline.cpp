#include "ui/panels/timeline.h"

#include "core/params/table.h"

namespace tw::ui {

void draw_timeline(Workbench& bench, Rect area) {
    using theme::em;
    constexpr float kSecondsALife = 8;
    Session& session = bench.session;
    if (session.document().generator != Generator::growth) return;
    const float full_age = session.document().growth.age;
    if (const std::optional<float> shown = session.previewed_age()) {
        // A long first frame, after the editor has been at rest, must not skip the seedling.
        const float age =
            *shown + full_age * std::min(ImGui::GetIO().DeltaTime, 0.15F) / kSecondsALife;
        session.preview_age(age < full_age ? std::optional(age) : std::nullopt);
    }

    begin_overlay("timeline", {area.lower.x + em(0.7F), area.lower.y + em(0.7F)}, {0, 0},
                  Overlay::buttons);
    const std::optional<float> playing = session.previewed_age();
    if (button(
            "timeline.play",
            fmt::format("{}  {}", playing ? icon::kPause : icon::kPlay, playing ? "Stop" : "Grow"),
            playing ? Look::chosen : Look::quiet, em(5)))
        session.preview_age(playing ? std::nullopt : std::optional(0.F));
    tooltip("Play the tree's life, from seedling to its age");
    ImGui::SameLine();
    const Param& age = param_at("growth.age");
    Param scrubber = age;
    scrubber.key = "timeline";
    const float shown = playing ? std::floor(*playing) : full_age;
    if (const auto value = bench.rows.draw_loose(scrubber, shown,
                                                 std::clamp(area.size().x - em(25), em(5), em(22))))
        session.edit(age, static_cast<float>(*value));
    ImGui::End();
}

}  // namespace tw::ui
