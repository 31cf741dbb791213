#include "ui/panels/inspector/essentials.h"

#include "core/base/params/values.h"
#include "core/document/explore/essentials.h"
#include "core/document/explore/variations.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

bool is_changed(const Session& session, std::string_view key) {
    return param_at(key).get(session.document()) != param_at(key).get(session.origin().saved);
}

}  // namespace

void EssentialsPage::draw_height() {
    const Document& document = session_.document();
    const std::vector<std::string_view> keys = controls_for(document).size_keys;
    if (keys.empty()) return;
    const bool changed = is_changed(session_, keys[0]);
    const float width = row_label("Height", changed);
    const TreePtr& tree = live_.tree();
    if (!tree || &controls_for(tree->document) != &controls_for(document)) {
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        return;
    }
    // The tree on screen may be a step behind the document.
    const Param& size = param_at(keys[0]);
    const float growth = as_number(size.get(document)) / as_number(size.get(tree->document));
    const Heights now = live_.heights().after_growing_by(growth);
    const ParamSpec slider = height_spec(document).named("essential:Height");
    if (const auto wanted = rows_.draw_loose(slider, std::round(now.whole * 100) / 100, width)) {
        session_.change(with_height(document, now, static_cast<float>(*wanted)),
                        fmt::format("Height: {:.4g} m", *wanted));
    }
    tooltip(slider.help);
    if (changed && reset_button(slider.key))
        session_.change(with_height_of(session_.baseline(), document), "Reset");
}

void EssentialsPage::draw_essential(const Essential& essential) {
    const char* idle = why_idle(essential, session_.document());
    const bool changed = is_changed(session_, essential.lead);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, idle != nullptr ? theme::kIdleAlpha : 1);
    const float width = row_label(essential.label, changed);
    const auto explain = [&] {
        rows_.explain_as(essential.label, essential.help, essential.lead, idle);
    };
    explain();
    const ParamSpec slider = spec_of(essential).named(fmt::format("essential:{}", essential.label));
    if (const auto percent = rows_.draw_loose(
            slider, std::round(percent_in(essential, session_.document())), width)) {
        // From where the drag began, so that nothing drifts as it goes to and fro.
        session_.change(at_percent(essential, session_.history().current().document,
                                   static_cast<float>(*percent)),
                        fmt::format("{}: {}%", essential.label, *percent));
    }
    ImGui::PopStyleVar();
    explain();
    if (!changed || !reset_button(slider.key)) return;
    Document document = session_.document();
    param_at(essential.lead).set(document, param_at(essential.lead).get(session_.origin().saved));
    session_.change(document, "Reset");
}

void EssentialsPage::draw_blend() {
    section_heading("Blend with another species");
    if (changed_stages(blend_result_, session_.document()) != 0) {
        blend_start_ = blend_result_ = session_.document();
        blend_percent_ = 0;
        if (partner_ != nullptr && partner_->document.generator != blend_start_.generator)
            partner_ = nullptr;
    }
    const auto blend = [&] {
        blend_result_ =
            blended(blend_start_, partner_->document, static_cast<float>(blend_percent_) / 100);
        session_.change(blend_result_,
                        fmt::format("Blend: {}% {}", blend_percent_, partner_->document.name));
    };
    if (begin_dropdown("blend.with", partner_ != nullptr ? partner_->document.name : "Choose…",
                       row_label("Towards", false))) {
        for (const Preset& preset : built_in_presets()) {
            if (preset.document.generator == session_.document().generator &&
                list_item(fmt::format("blend.with={}", preset.id), preset.document.name,
                          &preset == partner_)) {
                partner_ = &preset;
                blend();
            }
        }
        ImGui::EndPopup();
    }
    if (partner_ == nullptr) return;
    const ParamSpec amount{.key = "blend.amount",
                           .label = "Blend",
                           .unit = Unit::percent,
                           .type = Type::integer,
                           .range = {0, 100},
                           .slider = {0, 100}};
    if (const auto percent =
            rows_.draw_loose(amount, blend_percent_, row_label("Amount", blend_percent_ > 0))) {
        blend_percent_ = static_cast<int>(*percent);
        blend();
    }
}

void EssentialsPage::draw() {
    const Generator generator = session_.document().generator;
    const GeneratorDescriptor& descriptor = controls_for(session_.document());
    ImGui::Spacing();
    draw_height();
    for (const std::string_view key : descriptor.first_keys) rows_.draw_row(param_at(key), nullptr);
    for (const Essential& essential : descriptor.essentials) draw_essential(essential);
    for (const std::string_view key : descriptor.last_keys) {
        if (param_at(key).belongs_to(session_.document()) &&
            (key != "lean.towards" || session_.document().direction.lean > 0))
            rows_.draw_row(param_at(key), nullptr);
    }
    if (can_blend(generator) && !has_scan(session_.document())) draw_blend();
    ImGui::Spacing();
    ImGui::PushFont(theme::small_font());
    wrapped_text(descriptor.hint, room(), theme::kDim);
    ImGui::PopFont();
}

}  // namespace tw::ui
