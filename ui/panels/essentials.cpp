#include "ui/panels/essentials.h"

#include "core/explore/essentials.h"
#include "core/explore/variations.h"
#include "core/params/table.h"
#include "core/params/values.h"
#include "ui/widgets.h"

namespace tw::ui {
namespace {

using theme::em;

// Copies the keys' values, and their overrides, as they were last saved.
void draw_reset(Session& session, const std::string& name, std::span<const std::string_view> keys) {
    if (!reset_button(name)) return;
    Document document = session.document();
    for (const Param& param : all_params()) {
        if (std::ranges::count(keys, param.inherits.empty() ? param.key : param.inherits) > 0)
            param.set(document, param.get(session.origin().saved));
    }
    session.change(document, "Reset");
}

bool is_changed(const Session& session, std::string_view key) {
    return param_at(key).get(session.document()) != param_at(key).get(session.origin().saved);
}

void draw_height(Workbench& bench) {
    Session& session = bench.session;
    const Document& document = session.document();
    const std::vector<std::string_view> keys = size_keys(document.generator);
    const bool changed = is_changed(session, keys[0]);
    const float width = row_label("Height", changed);
    const TreePtr& tree = session.tree();
    if (!tree || tree->document.generator != document.generator) {
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        return;
    }
    // The tree on screen may be a step behind the document.
    const Param& size = param_at(keys[0]);
    const float height = std::max(tree->skeleton->bounds.upper.y, 1e-3F) *
                         as_number(size.get(document)) / as_number(size.get(tree->document));
    const Param slider{.key = "essential:Height",
                       .label = "Height",
                       .unit = "m",
                       .range = {0.01, 500},
                       .slider = {0.5, 40},
                       .page = Page::essentials};
    if (const auto wanted = bench.rows.draw_loose(slider, std::round(height * 10) / 10, width)) {
        session.change(resized(document, static_cast<float>(*wanted) / height),
                       fmt::format("Height: {:.4g} m", *wanted));
    }
    tooltip("From the ground to the highest twig.");
    if (changed) draw_reset(session, slider.key, keys);
}

void draw_essential(Workbench& bench, const Essential& essential) {
    Session& session = bench.session;
    const char* idle = essential.why_idle(session.document());
    const bool changed = is_changed(session, essential.lead);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, idle != nullptr ? theme::kIdleAlpha : 1);
    const float width = row_label(essential.label, changed);
    const Param slider{.key = fmt::format("essential:{}", essential.label),
                       .label = std::string(essential.label),
                       .unit = "%",
                       .type = Type::integer,
                       .range = {-100, 500},
                       .slider = {0, 100},
                       .page = Page::essentials};
    if (const auto percent = bench.rows.draw_loose(
            slider, std::round(essential.percent_in(session.document())), width)) {
        // From where the drag began, so that nothing drifts as it goes to and fro.
        session.change(essential.at_percent(session.history().current().document,
                                            static_cast<float>(*percent)),
                       fmt::format("{}: {}%", essential.label, *percent));
    }
    ImGui::PopStyleVar();
    tooltip(idle == nullptr ? std::string(essential.help)
                            : fmt::format("{} No effect now. {}", essential.help, idle));
    std::vector<std::string_view> keys{essential.lead};
    for (const Essential::Follower& follower : essential.followers) keys.push_back(follower.key);
    if (changed) draw_reset(session, slider.key, keys);
}

}  // namespace

void EssentialsPage::draw_blend(Workbench& bench) {
    Session& session = bench.session;
    section_heading("Blend with another species");
    if (changed_stages(blend_result_, session.document()) != 0) {
        blend_start_ = blend_result_ = session.document();
        blend_percent_ = 0;
    }
    const auto blend = [&] {
        blend_result_ =
            blended(blend_start_, partner_->document, static_cast<float>(blend_percent_) / 100);
        session.change(blend_result_,
                       fmt::format("Blend: {}% {}", blend_percent_, partner_->document.name));
    };
    if (begin_dropdown("blend.with", partner_ != nullptr ? partner_->document.name : "Choose…",
                       row_label("Towards", false))) {
        for (const Preset& preset : built_in_presets()) {
            if (preset.document.generator == Generator::weber_penn &&
                list_item(fmt::format("blend.with={}", preset.id), preset.document.name,
                          &preset == partner_)) {
                partner_ = &preset;
                blend();
            }
        }
        ImGui::EndPopup();
    }
    if (partner_ == nullptr) return;
    const Param amount{.key = "blend.amount",
                       .label = "Blend",
                       .unit = "%",
                       .type = Type::integer,
                       .range = {0, 100},
                       .slider = {0, 100},
                       .page = Page::essentials};
    if (const auto percent = bench.rows.draw_loose(amount, blend_percent_,
                                                   row_label("Amount", blend_percent_ > 0))) {
        blend_percent_ = static_cast<int>(*percent);
        blend();
    }
}

void EssentialsPage::draw(Workbench& bench) {
    const Generator generator = bench.session.document().generator;
    const auto draw_row = [&](std::string_view key) {
        bench.rows.draw_row(param_at(key), nullptr);
    };
    ImGui::Spacing();
    draw_height(bench);
    if (generator == Generator::growth) draw_row("growth.age");
    if (generator == Generator::weber_penn) draw_row("weber_penn.shape");
    if (generator == Generator::lsystem) draw_row("lsystem.iterations");
    for (const Essential& essential : essentials()) {
        if (essential.generator == generator) draw_essential(bench, essential);
    }
    draw_row("season");
    if (generator == Generator::weber_penn) draw_blend(bench);
    ImGui::Spacing();
    ImGui::PushFont(theme::small_font());
    wrapped_text(
        generator == Generator::lsystem
            ? "A grammar decides most of its own form. Its rules and their constants are on the "
              "Tree page."
            : "Click a branch in the picture to prune or bend it. F1 shows the mouse and keys.",
        room(), theme::kDim);
    ImGui::PopFont();
}

}  // namespace tw::ui
