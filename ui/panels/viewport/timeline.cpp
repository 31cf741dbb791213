#include "ui/panels/viewport/timeline.h"

#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

namespace {

// A notch along the top of the slider for each cut that the tree answers.
void mark_cuts(const Document& document, Rect slider, float last_age) {
    const auto mark_each = [&](const CutDates& when) {
        const int cuts = when.every > 0
                             ? 1 + static_cast<int>(std::max(when.until - when.age, 0.F) /
                                                    std::max(when.every, 1.F))
                             : 1;
        for (int cut = 0; cut < cuts && answers(document, when); ++cut) {
            const float age = when.age + static_cast<float>(cut) * std::max(when.every, 1.F);
            const Vec2 top(mix(slider.lower.x, slider.upper.x, age / last_age), slider.lower.y);
            if (age <= last_age)
                ImGui::GetWindowDrawList()->AddLine(to_im(top),
                                                    to_im(top + Vec2(0, theme::em(0.3F))),
                                                    theme::kMarker, theme::em(0.1F));
        }
    };
    for (const StemEdit& edit : document.edits) mark_each(edit.keep < 1 ? edit.when : CutDates());
    for (const EarlierCut& cut : document.earlier_cuts) mark_each(cut.when);
    for (const Stroke& stroke : document.strokes) mark_each(stroke.when);
    for (const SceneShape& shape : document.shapes)
        mark_each(shape.cuts() ? shape.when : CutDates());
}

}  // namespace

bool has_timeline(const Document& document) {
    return !controls_for(document).age_key.empty();
}

void draw_timeline(Session& session, LiveTree& live, ParamRows& rows, Rect area) {
    using theme::em;
    constexpr float kSecondsALife = 8;
    if (!has_timeline(session.document())) return;
    const Param& age_row = param_at(descriptor_of(session.document().generator).age_key);
    const float full_age = std::get<float>(age_row.get(session.document()));
    if (const std::optional<float> shown = live.previewed_age()) {
        // A long first frame, after the editor has been at rest, must not skip the seedling.
        const float age =
            *shown + full_age * std::min(ImGui::GetIO().DeltaTime, 0.15F) / kSecondsALife;
        live.preview_age(age < full_age ? std::optional(age) : std::nullopt);
    }

    begin_overlay("timeline", {area.lower.x + em(0.7F), area.lower.y + em(0.7F)}, {0, 0},
                  Overlay::buttons);
    const std::optional<float> playing = live.previewed_age();
    if (button(
            "timeline.play",
            fmt::format("{}  {}", playing ? icon::kPause : icon::kPlay, playing ? "Stop" : "Grow"),
            playing ? Look::chosen : Look::quiet, em(5)))
        live.preview_age(playing ? std::nullopt : std::optional(0.F));
    tooltip("Play the tree's life, from seedling to its age");
    ImGui::SameLine();
    const float shown = playing ? std::floor(*playing) : full_age;
    if (const auto value = rows.draw_loose(age_row.named("timeline"), shown,
                                           std::clamp(area.size().x - em(25), em(5), em(22))))
        session.edit(age_row, static_cast<float>(*value));
    mark_cuts(session.document(), last_item(), static_cast<float>(age_row.slider.max));
    ImGui::End();
}

}  // namespace tw::ui
