#include "ui/widgets/handles.h"

#include "ui/widgets/labels.h"

namespace tw::ui {

using theme::em;

void draw_path(const Screen& screen, std::span<const Vec3> points, ImU32 colour, float thickness) {
    std::vector<ImVec2> places;
    for (const Vec3 point : points) {
        const std::optional<Vec2> place = screen.place_of(point);
        if (!place) return;
        places.push_back(to_im(*place));
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto count = static_cast<int>(places.size());
    if (thickness > 1)
        draw.AddPolyline(places.data(), count, IM_COL32(0, 0, 0, 110), 0, thickness + em(0.12F));
    draw.AddPolyline(places.data(), count, colour, 0, thickness);
}

bool grip(std::string_view name, Vec2 place, std::string_view help, float size, ImU32 colour) {
    ImGui::SetCursorScreenPos(to_im(place - em(0.8F * size)));
    ImGui::InvisibleButton(std::string(name).c_str(), {2 * em(0.8F * size), 2 * em(0.8F * size)});
    mark(name);
    tooltip(help);
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddCircleFilled(to_im(place), size * em(lit ? 0.65F : 0.55F), IM_COL32(0, 0, 0, 170));
    draw.AddCircleFilled(to_im(place), size * em(lit ? 0.55F : 0.45F), IM_COL32_WHITE);
    draw.AddCircleFilled(to_im(place), size * em(0.3F), colour);
    return ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2);
}

std::optional<Vec3> handle(std::string_view name, const Screen& screen, Vec3 point, Vec3 normal,
                           std::string_view help) {
    const std::optional<Vec2> place = screen.place_of(point);
    if (!place || !grip(name, *place, help)) return std::nullopt;
    return screen.point_at(to_vec(ImGui::GetIO().MousePos), point, normal);
}

}  // namespace tw::ui
