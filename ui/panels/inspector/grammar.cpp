#include "ui/panels/inspector/grammar.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/base/text.h"
#include "core/files/grammars/lsys.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

// From zero to a round number well past the value.
Range range_around(float value) {
    const double wanted = std::max(1.4 * std::abs(value), 0.01);
    const double power = std::pow(10, std::floor(std::log10(wanted)));
    const double reach = value == 0 ? 1
                                    : power * (wanted <= 2 * power   ? 2
                                               : wanted <= 5 * power ? 5
                                                                     : 10);
    return {value > 0 ? 0 : -reach, reach};
}

}  // namespace

std::string GrammarBox::draw_field(const Param& rules, float width) {
    const float most =
        width - 2 * ImGui::GetStyle().FramePadding.x - ImGui::GetStyle().ScrollbarSize;
    const std::string& own = session_.document().lsystem.rules;
    if (wrapped_.text() != own || (!is_typing_ && wrapped_to_ != most)) {
        wrapped_ = {own, [&](std::string_view line) {
                        return ImGui::CalcTextSize(line.data(), line.data() + line.size()).x <=
                               most;
                    }};
        wrapped_to_ = most;
    }
    std::string shown = wrapped_.shown();
    const float lines =
        std::clamp(static_cast<float>(std::ranges::count(shown, '\n')) + 2.5F, 7.F, 20.F);
    int cursor = 0;
    const auto note_cursor = [](ImGuiInputTextCallbackData* data) {
        *static_cast<int*>(data->UserData) = data->CursorPos;
        return 0;
    };
    if (ImGui::InputTextMultiline("##rules", &shown, {width, lines * ImGui::GetTextLineHeight()},
                                  ImGuiInputTextFlags_CallbackAlways, note_cursor, &cursor)) {
        // Escape brings back the text as it was shown at the click.
        shown == at_click_.shown() ? void(wrapped_ = at_click_) : wrapped_.edit(shown, cursor);
        session_.edit(rules, wrapped_.text());
    }
    is_typing_ = ImGui::IsItemActive();
    if (is_typing_) wrapped_to_ = 0;
    if (!is_typing_) at_click_ = wrapped_;
    mark(rules.key);
    return wrapped_.text();
}

void GrammarBox::draw(const Param& rules) {
    const float width = room();
    const std::string typed = draw_field(rules, width);

    if (parsed_text_ != typed) {
        parsed_text_ = typed;
        const Result<lsystem::Grammar> grammar = lsystem::parse_rules(typed);
        fault_ = grammar ? "" : sentence(grammar.error().message);
        if (grammar) constants_ = grammar->constants;
        Warnings ignored;
        const Result<Document> whole = grammar ? Error{} : read_lsys(typed, {}, ignored);
        whole_ = whole ? std::optional(*whole) : std::nullopt;
        if (whole) fault_ = "This is a whole grammar, with settings that have fields of their own.";
    }
    ImGui::PushFont(theme::small_font());
    wrapped_text(fault_.empty() ? "F draws, f moves, + - turn, & ^ pitch, / \\ roll, [ ] branch, ! "
                                  "width, @ step, ~ leaf, $ levels, | reverses, % cuts"
                                : fault_,
                 width, fault_.empty() ? theme::kDim : theme::kError);
    if (!fault_.empty()) mark("grammar_error");
    ImGui::PopFont();

    if (whole_ && button("grammar.take", "Fill in the fields from it", Look::primary, width)) {
        Document document = session_.document();
        document.lsystem = whole_->lsystem;
        session_.change(document, "Paste a grammar");
    }
    ImGui::BeginDisabled(!fault_.empty());
    draw_constants(rules);
    ImGui::EndDisabled();
}

void GrammarBox::draw_constants(const Param& rules) {
    if (!ImGui::IsAnyItemActive()) ranges_.clear();
    for (const lsystem::Constant& constant : constants_) {
        if (constant.length == 0) continue;
        const ParamSpec slider{
            .key = "constant:" + constant.name,
            .range = {-1e6, 1e6},
            .slider =
                ranges_.try_emplace(constant.name, range_around(constant.value)).first->second};
        ImGui::Dummy({em(7.4F), ImGui::GetFrameHeight()});
        text_over_item(constant.name, 0);
        ImGui::SameLine(0, 0);
        if (const auto value = rows_.draw_loose(slider, constant.value, room()))
            session_.edit(rules, lsystem::with_constant(session_.document().lsystem.rules, constant,
                                                        static_cast<float>(*value)));
    }
}

}  // namespace tw::ui
