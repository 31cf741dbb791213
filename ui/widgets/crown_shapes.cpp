#include "ui/widgets/crown_shapes.h"

#include "core/document/crown_shape.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

// A trunk, and branches as long as the shape makes them.
void draw_crown(const WeberPenn& tree, Shape shape, Rect area, ImU32 colour) {
    constexpr int kBands = 14;
    const Vec2 size = area.size() * Vec2(0.34F, 0.66F);
    const Vec2 top(area.centre().x, area.lower.y + 0.11F * area.size().y);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine(to_im(top + Vec2(-0.5F, size.y / 2)), to_im(top + Vec2(-0.5F, 1.2F * size.y)),
                 colour, theme::em(0.12F));
    std::array<ImVec2, 2 * (kBands + 1)> outline;
    for (int band = 0; band <= kBands; ++band) {
        const float down = static_cast<float>(band) / kBands;
        const Vec2 reach =
            size * Vec2(std::clamp(shape_ratio(tree, shape, down), 0.02F, 1.F), down);
        outline[band] = to_im(top + reach);
        outline[outline.size() - 1 - band] = to_im(top + reach * Vec2(-1, 1));
    }
    shape == Shape::envelope ? draw.AddPolyline(outline.data(), outline.size(), colour,
                                                ImDrawFlags_Closed, theme::em(0.09F))
                             : draw.AddConvexPolyFilled(outline.data(), outline.size(), colour);
}

}  // namespace

std::optional<Value> pick_crown_shape(const Param& param, const WeberPenn& tree, float width) {
    constexpr int kAcross = 5;
    const float gap = theme::em(0.2F);
    const float side = std::floor((width + gap) / kAcross - gap);
    std::optional<Value> picked;
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {0, (theme::em(2.3F) - ImGui::GetFontSize()) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (int index = 0; const Choice& choice : param.choices) {
        const auto shape = static_cast<Shape>(index);
        if (index % kAcross != 0) ImGui::SameLine();
        if (button(fmt::format("{}={}", param.key, choice.name), "",
                   shape == tree.shape ? Look::chosen : Look::plain, side))
            picked = index;
        draw_crown(tree, shape, last_item(),
                   ImGui::GetColorU32(shape == tree.shape ? theme::kText : theme::kDim));
        tooltip(choice.label);
        ++index;
    }
    ImGui::PopStyleVar(2);
    ImGui::EndGroup();
    return picked;
}

}  // namespace tw::ui
