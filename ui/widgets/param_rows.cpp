#include "ui/widgets/param_rows.h"

#include "core/base/limits.h"
#include "core/document/table/table.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/base/image/image.h"
#include "core/base/params/values.h"
#include "core/structure/wind/wind_model.h"
#include "ui/layout/sections.h"
#include "ui/widgets/crown_shapes.h"
#include "ui/widgets/curve_field.h"
#include "ui/widgets/margin_field.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

// After Beaufort, in metres a second.
const char* name_of_wind(double speed) {
    return speed < 1.5    ? "Calm"
           : speed < 8    ? "Breeze"
           : speed < 17   ? "Strong"
           : speed < 24.5 ? "Gale"
                          : "Storm";
}

using theme::em;

std::optional<Value> colour(Colour value, float width) {
    Vec3 channels(to_unit(value.r), to_unit(value.g), to_unit(value.b));
    if (ImGui::ColorButton("swatch", {channels.x, channels.y, channels.z, 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {width, ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) return std::nullopt;
    ImGui::SetNextItemWidth(em(14));
    const bool changed =
        ImGui::ColorPicker3("##picker", &channels.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    if (!changed) return std::nullopt;
    return Colour{to_byte(channels.x), to_byte(channels.y), to_byte(channels.z)};
}

std::optional<Value> words(std::string value, float width) {
    ImGui::SetNextItemWidth(width);
    if (!ImGui::InputText("##text", &value)) return std::nullopt;
    return value;
}

std::optional<Value> flag(bool value) {
    if (!toggle(value)) return std::nullopt;
    return value;
}

}  // namespace

std::optional<Value> ParamRows::number(const Param& param, const Value& value, float width) {
    if (param.unit == Unit::radians) {
        Param shown = param;
        shown.unit = Unit::degrees;
        shown.range.max = std::round(param.range.max / kDegree);
        shown.slider.max = std::round(param.slider.max / kDegree);
        const float degrees = std::round(std::get<float>(value) / kDegree * 1000) / 1000;
        const std::optional<Value> changed = number(shown, degrees, width);
        if (!changed || *changed == Value(degrees)) return std::nullopt;
        return std::get<float>(*changed) * kDegree;
    }
    const bool whole = param.type == Type::integer;
    // A negative variation goes by height, not by chance.
    const char* prefix = !param.is_variation ? "" : as_number(value) < 0 ? "ramp " : "± ";
    const std::optional<double> changed = numbers_.draw(
        param, whole ? static_cast<double>(std::get<int>(value)) : std::get<float>(value), width,
        prefix, notices_);
    if (!changed) return std::nullopt;
    return whole ? Value(static_cast<int>(*changed)) : Value(static_cast<float>(*changed));
}

std::optional<Value> ParamRows::vector(const Param& param, Vec3 value, float width) {
    constexpr std::array kAxes{"x ", "y ", "z "};
    const float gap = em(0.2F);
    std::optional<Value> changed;
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::PushID(axis);
        if (axis > 0) ImGui::SameLine(0, gap);
        if (const auto part =
                numbers_.draw(param, value[axis], (width - 2 * gap) / 3, kAxes[axis], notices_)) {
            value[axis] = static_cast<float>(*part);
            changed = value;
        }
        if (axis < 2) explain(param);
        ImGui::PopID();
    }
    return changed;
}

// As a speed and a bearing. Any rise that a file gave it stays.
std::optional<Value> ParamRows::wind(const Param& param, Vec3 value, float width) {
    constexpr float kUnit = WindModel{}.kWindUnit;
    constexpr float kShareOfSpeed = 0.6F;
    const float gap = em(0.2F);
    const float speed = std::round(glm::length(Vec2(value.x, value.z)) * kUnit * 100) / 100;
    if (speed > 0) wind_bearing_ = std::round(std::atan2(value.x, value.z) / kDegree);
    const ParamSpec how_hard{.key = param.key + ".strength",
                             .label = "Wind",
                             .unit = Unit::speed,
                             .range = {0, kUnit * param.range.max},
                             .slider = {0, kUnit * param.slider.max},
                             .name_of = name_of_wind};
    const ParamSpec which_way{.key = param.key + ".towards",
                              .label = "Wind's bearing",
                              .unit = Unit::degrees,
                              .type = Type::integer,
                              .range = {-360, 360},
                              .slider = {-180, 180}};
    const std::optional<double> harder = draw_loose(how_hard, speed, (width - gap) * kShareOfSpeed);
    explain(param);
    ImGui::SameLine(0, gap);
    const std::optional<double> turned =
        draw_loose(which_way, wind_bearing_, (width - gap) * (1 - kShareOfSpeed), "to ");
    if (!harder && !turned) return std::nullopt;
    wind_bearing_ = static_cast<float>(turned.value_or(wind_bearing_));
    return glm::round(bearing_of(wind_bearing_) * static_cast<float>(harder.value_or(speed)) /
                      kUnit * 1e4F) /
               1e4F +
           kUp * value.y;
}

std::optional<Value> ParamRows::file(const Param& param, const std::string& name, float width) {
    const float clear_width = name.empty() ? 0 : ImGui::GetFrameHeight();
    std::optional<Value> changed;
    if (!name.empty()) {
        if (button(param.key + ".clear", icon::kClose, Look::quiet, clear_width))
            changed = std::string();
        tooltip("Stop using this file");
        ImGui::SameLine(0, 0);
    }
    if (button(param.key, name.empty() ? "Choose…" : Path(name).filename().string(), Look::plain,
               width - clear_width)) {
        browser_.ask(
            {.title = "Choose " + param.label,
             .verb = "Choose",
             .extensions = param.extensions,
             .start = name,
             .accept = [this, param](const Path& path) { session_.edit(param, path.string()); }});
    }
    return changed;
}

std::optional<double> ParamRows::draw_loose(const ParamSpec& param, double value, float width,
                                            std::string_view prefix) {
    ImGui::PushID(param.key.c_str());
    const std::optional<double> changed = numbers_.draw(param, value, width, prefix, notices_);
    ImGui::PopID();
    mark(param.key);
    return changed;
}

std::optional<Value> ParamRows::list(const Param& param, std::vector<int> items, float width) {
    const std::vector<int> before = items;
    const float side = ImGui::GetFrameHeight();
    ParamSpec item = param;
    item.type = Type::integer;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < items.size(); ++i) {
        item.key = fmt::format("{}.{}", param.key, i);
        if (const auto value =
                draw_loose(item, items[i], width - side, fmt::format("LOD {}:  ", i + 1)))
            items[i] = static_cast<int>(*value);
        explain(param);
        ImGui::SameLine(0, 0);
        if (button(item.key + ".remove", icon::kClose, Look::quiet, side))
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (items.size() < kMostListItems &&
        button(param.key + ".add", "Add a LOD", Look::plain, width - side))
        items.push_back(static_cast<int>(
            items.empty() ? param.slider.max / 2 : std::max(0.4 * items.back(), param.range.min)));
    ImGui::EndGroup();
    if (items == before) return std::nullopt;
    return items;
}

void ParamRows::draw_control(const Param& param, float width) {
    const Value value = effective_value(param, session_.document());
    const bool is_pictured = control_of(param) == Control::crown_shapes;
    std::optional<Value> changed;
    ImGui::PushID(param.key.c_str());
    switch (param.type) {
        case Type::flag: changed = flag(std::get<bool>(value)); break;
        case Type::integer:
        case Type::number: changed = number(param, value, width); break;
        case Type::choice:
            changed = is_pictured ? pick_crown_shape(param, session_.document().weber_penn, width)
                                  : std::optional<Value>(choice_dropdown(
                                        param.key, param.choices, std::get<int>(value), width));
            break;
        case Type::vector:
            changed = control_of(param) == Control::wind
                          ? wind(param, std::get<Vec3>(value), width)
                          : vector(param, std::get<Vec3>(value), width);
            break;
        case Type::colour: changed = colour(std::get<Colour>(value), width); break;
        case Type::list: changed = list(param, std::get<std::vector<int>>(value), width); break;
        case Type::curve: changed = curve_button(param, std::get<Curve>(value), width); break;
        case Type::line: changed = margin_button(param, std::get<Polyline>(value), width); break;
        case Type::identity: text(format_value(param, value), theme::kDim); break;
        case Type::text: changed = words(std::get<std::string>(value), width); break;
        case Type::file: changed = file(param, std::get<std::string>(value), width); break;
    }
    mark(param.key);
    if (param.type != Type::list && param.type != Type::curve && param.type != Type::line &&
        !is_pictured)
        explain(param);
    ImGui::PopID();
    if (changed) session_.edit(param, *changed);
}

void ParamRows::introduce(std::string_view label, std::string_view help, std::string_view key,
                          const char* why_idle) {
    const float width = em(21);
    text(label, theme::kText, theme::heading_font());
    wrapped_text(help, width);
    if (why_idle != nullptr)
        wrapped_text(fmt::format("No effect now. {}", why_idle), width, theme::kWarning);
    pictures.draw(key, width);
}

void ParamRows::explain_as(std::string_view label, std::string_view help, std::string_view key,
                           const char* why_idle) {
    if (!wants_tooltip()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    introduce(label, help, key, why_idle);
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void ParamRows::explain(const Param& param) {
    if (!wants_tooltip()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    introduce(param.label, param.help, param.key, param.why_idle(session_.document()));
    ImGui::PushFont(theme::small_font());
    if (!param.inherits.empty())
        text("Follows the Tree page until you change it here", theme::kDim);
    if (param.unit != Unit::radians &&
        (param.type == Type::number || param.type == Type::integer || param.type == Type::vector)) {
        text(fmt::format("Drag, with Shift for fine steps, or click to type {} to {}",
                         param.range.min, param.range.max),
             theme::kDim);
    }
    if (!param.alias.empty() && param.alias_source != AliasSource::treelib)
        text(fmt::format("In the paper or Arbaro: {}", param.alias), theme::kAccent);
    text(param.key, theme::kDim);
    ImGui::PopFont();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void ParamRows::draw_row(const Param& param, const Param* variation) {
    const Document& saved = session_.baseline();
    const auto differs = [&](const Param* row) {
        return row != nullptr && row->get(session_.document()) != row->get(saved);
    };
    const bool overridable = !param.inherits.empty();
    const bool inherited = std::holds_alternative<Inherit>(param.get(session_.document()));
    const bool changed = overridable ? !inherited : differs(&param) || differs(variation);
    const float gap = em(0.2F);

    // An idle control is dimmed but still works, so that it can be set before it is needed.
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, param.why_idle(session_.document()) != nullptr
                                                 ? theme::kIdleAlpha
                                             : inherited ? 0.65F
                                                         : 1);
    ImGui::PushID(param.key.c_str());
    const Param* curve = curve_beside(param);
    const float curve_width = em(1.7F);
    const float width =
        row_label(param.label, changed) - (curve != nullptr ? curve_width + gap : 0);
    ImGui::PopID();
    explain(param);
    const float main_width = variation != nullptr ? std::round(0.6F * width) : width;
    draw_control(param, main_width);
    if (variation != nullptr) {
        ImGui::SameLine(0, gap);
        draw_control(*variation, width - main_width - gap);
    }
    if (curve != nullptr) {
        ImGui::SameLine(0, gap);
        draw_control(*curve, curve_width);
    }
    ImGui::PopStyleVar();
    if (!changed) return;

    if (reset_button(param.key)) {
        if (variation != nullptr) session_.edit(*variation, variation->get(saved));
        session_.edit(param, overridable ? Inherit{} : param.get(saved));
    }
    tooltip(overridable                   ? "Follow the Tree page again"
            : param.unit == Unit::radians ? "Reset"
                                          : "Reset to " + format_value(param, param.get(saved)));
}

}  // namespace tw::ui
