#include "ui/widgets/number_field.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/base/params/values.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

bool is_whole(const ParamSpec& param) {
    return param.type == Type::integer;
}

// A round step that gives a slider a few hundred stops.
double step_of(const ParamSpec& param) {
    return is_whole(param)
               ? 1
               : std::pow(10, std::floor(std::log10((param.slider.max - param.slider.min) / 80)));
}

std::string exact_text(const ParamSpec& param, double value) {
    return is_whole(param) ? std::to_string(static_cast<int>(value))
                           : fmt::format("{}", static_cast<float>(value));
}

std::string shown_text(const ParamSpec& param, double value, std::string_view prefix) {
    if (const char* name = param.name_of != nullptr ? param.name_of(value) : nullptr)
        return fmt::format("{} ({:.4g})", name, value);
    const std::string number =
        is_whole(param) ? exact_text(param, value) : fmt::format("{:.4g}", value);
    const bool bare = !prefix.empty() && param.unit != Unit::degrees && param.unit != Unit::percent;
    const bool spaced = param.unit != Unit::none && param.unit != Unit::degrees &&
                        param.unit != Unit::times && param.unit != Unit::percent;
    return fmt::format("{}{}{}{}", prefix, number, spaced && !bare ? " " : "",
                       bare ? "" : symbol_of(param.unit));
}

// The bar grows from zero, or from the end nearest to it.
void draw_bar(const ParamSpec& param, double value, bool lit) {
    const Rect item = last_item();
    const auto x_of = [&](double at) {
        return mix(item.lower.x, item.upper.x,
                   saturate(static_cast<float>((at - param.slider.min) /
                                               (param.slider.max - param.slider.min))));
    };
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(item.lower), to_im(item.upper),
                       ImGui::GetColorU32(lit ? theme::kFieldHover : theme::kField), rounding);
    if (param.has(trait::kIsName)) return;
    draw.PushClipRect({std::min(x_of(0), x_of(value)), item.lower.y},
                      {std::max(x_of(0), x_of(value)), item.upper.y}, true);
    draw.AddRectFilled(to_im(item.lower), to_im(item.upper), ImGui::GetColorU32(theme::kFill),
                       rounding);
    draw.PopClipRect();
    // It shows where the value is even when the bar is empty.
    const float x =
        std::round(std::clamp(x_of(value), item.lower.x + rounding, item.upper.x - rounding));
    draw.AddRectFilled({x - theme::em(0.09F), item.upper.y - theme::em(0.2F)},
                       {x + theme::em(0.09F), item.upper.y}, ImGui::GetColorU32(theme::kAccent));
}

}  // namespace

std::optional<double> NumberFields::draw(const ParamSpec& param, double value, float width,
                                         std::string_view prefix, std::vector<Notice>& notices) {
    if (typing_in_ == ImGui::GetID("slider")) return type(param, width, notices);
    return slide(param, value, width, prefix);
}

std::optional<double> NumberFields::slide(const ParamSpec& param, double value, float width,
                                          std::string_view prefix) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool released = ImGui::InvisibleButton("slider", {width, ImGui::GetFrameHeight()});
    std::optional<double> changed;
    if (ImGui::IsItemActivated()) {
        dragged_ = value;
        has_moved_ = false;
    } else if (ImGui::IsItemActive() && (has_moved_ || ImGui::IsMouseDragging(0, 3))) {
        const float moved =
            std::exchange(has_moved_, true) ? io.MouseDelta.x : ImGui::GetMouseDragDelta(0, 0).x;
        const double per_pixel = (param.slider.max - param.slider.min) /
                                 std::max(width, theme::em(8)) * (io.KeyShift ? 0.1 : 1);
        // A value that was typed beyond the slider's ends is not snapped back to them.
        dragged_ = std::clamp(dragged_ + moved * per_pixel, std::min(param.slider.min, value),
                              std::max(param.slider.max, value));
        const double step = step_of(param) * (io.KeyShift && !is_whole(param) ? 0.1 : 1);
        if (moved != 0)
            changed = std::clamp(std::round(dragged_ / step) * step + 0.0, param.range.min,
                                 param.range.max);
    }
    if (released && !has_moved_) {
        typing_in_ = ImGui::GetID("slider");
        typing_frames_ = 0;
        expect_focus();
        typed_ = untouched_ = exact_text(param, value);
    }
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    draw_bar(param, changed.value_or(value), lit);
    text_over_item(shown_text(param, changed.value_or(value), prefix), 0.5F);
    return changed;
}

std::optional<double> NumberFields::type(const ParamSpec& param, float width,
                                         std::vector<Notice>& notices) {
    constexpr int kFramesToFocus = 3;
    if (typing_frames_++ == 0) focus_next_field();
    ImGui::SetNextItemWidth(width);
    ImGui::InputText("##typed", &typed_, ImGuiInputTextFlags_AutoSelectAll);
    if (!ImGui::IsItemDeactivated() && (ImGui::IsItemActive() || typing_frames_ <= kFramesToFocus))
        return std::nullopt;
    typing_in_ = 0;
    if (typed_ == untouched_) return std::nullopt;

    ParamSpec scalar = param;
    if (!is_whole(param)) scalar.type = Type::number;
    if (const std::string_view unit = symbol_of(param.unit); typed_.ends_with(unit))
        typed_.resize(typed_.size() - unit.size());
    const Result<Value> value = parse_value(scalar, typed_);
    if (value)
        return is_whole(param) ? static_cast<double>(std::get<int>(*value))
                               : std::get<float>(*value);
    notices.push_back({fmt::format("{} cannot be '{}': it must be {}", param.label, typed_,
                                   allowed_values(scalar)),
                       Tone::error});
    return std::nullopt;
}

}  // namespace tw::ui
