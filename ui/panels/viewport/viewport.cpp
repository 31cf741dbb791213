#include "ui/panels/viewport/viewport.h"

#include "ui/widgets/areas.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

using theme::em;

constexpr float kClickSlack = 4;  // In pixels.

// The wood under the pointer, or else the place there that is as far away as the camera's target.
Vec3 zoom_anchor(const TreeView& view, const LiveTree& live, const Screen& screen, Vec2 place) {
    Vec3 depth = view.camera.target;
    if (live.tree() && view.layout() == Layout::one) {
        const Skeleton& tree = *live.tree()->skeleton;
        if (const std::optional<StemPick> pick = pick_stem(tree, screen, place, em(0.45F)))
            depth = node_at(tree.nodes_of(tree.stems[pick->stem]),
                            pick->along * tree.stems[pick->stem].span)
                        .position;
        // A tree's crown can be entered, but a small plant is all leaves and flowers.
        if (const auto pick = is_trunkless(live.tree()->document)
                                  ? pick_layer(live.tree()->geometry.lods[0].parts, screen, place)
                                  : std::nullopt)
            depth = pick->point;
    }
    return screen.point_at(place, depth, screen.to_eye()).value_or(depth);
}

// A tool that takes drags leaves orbiting to the right button.
void drag_camera(TreeView& view, bool tool_drags, Vec2 drag) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool orbits = !io.KeyShift && io.MouseDown[tool_drags ? 1 : 0];
    if (orbits) view.pivot ? view.camera.orbit_about(*view.pivot, drag) : view.camera.orbit(drag);
    if (!orbits && (!tool_drags || !io.MouseDown[0] || io.KeyShift)) view.camera.pan(drag);
}

Pointer pointer_on_picture(bool released, bool tool_drags) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto clicks = [&](int button) {
        return released && io.MouseReleased[button] &&
               io.MouseDragMaxDistanceSqr[button] < square(kClickSlack);
    };
    return {.place = to_vec(io.MousePos),
            .hovers = ImGui::IsItemHovered() && !ImGui::IsAnyItemActive(),
            .clicked = clicks(0),
            .asks_for_menu = clicks(1),
            .starts = tool_drags && ImGui::IsItemActivated() && io.MouseDown[0] && !io.KeyShift,
            .drags = tool_drags && ImGui::IsItemActive() && io.MouseDown[0],
            .ends = tool_drags && ImGui::IsItemDeactivated()};
}

void steer(TreeView& view, const LiveTree& live, bool tool_drags, Rect area) {
    const ImGuiIO& io = ImGui::GetIO();
    const Camera before = view.camera;
    const Vec2 drag = to_vec(io.MouseDelta) / area.size().y;
    // A click may wobble a little.
    const bool drags = io.MouseDown[2] || ImGui::IsMouseDragging(0, kClickSlack) ||
                       ImGui::IsMouseDragging(1, kClickSlack);
    if (view.display.is_turntable_on && !ImGui::IsItemActive())
        view.camera.azimuth =
            std::remainder(view.camera.azimuth + 24 * std::min(io.DeltaTime, 0.2F), 360.F);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && drags && drag != Vec2(0))
        drag_camera(view, tool_drags, drag);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        view.camera.zoom(
            io.MouseWheel,
            zoom_anchor(view, live, {view.camera, area.lower, area.size()}, to_vec(io.MousePos)));
    // Turning around the tree leaves it framed; moving closer or aside does not.
    if (view.camera.target != before.target || view.camera.distance != before.distance)
        view.stop_framing();
}

// Only without perspective has a metre one length.
void draw_ruler(const Screen& screen, Rect area) {
    const float per_metre = screen.pixels_a_metre(Vec3(0));
    const float most = em(12) / per_metre;
    const float decade = std::pow(10.F, std::floor(std::log10(most)));
    const float metres = decade * (most >= 5 * decade ? 5.F : most >= 2 * decade ? 2.F : 1.F);
    const Vec2 start(area.lower.x + em(), area.upper.y - em(3.6F));
    const Vec2 end = start + Vec2(metres * per_metre, 0);
    const Vec2 tick(0, em(0.4F));
    const std::array corners{to_im(start - tick), to_im(start), to_im(end), to_im(end - tick)};
    ImGui::GetWindowDrawList()->AddPolyline(corners.data(), corners.size(), theme::kBar, 0,
                                            em(0.1F));
    text_in({start - Vec2(0, em(1.4F)), end}, fmt::format("{:g} m", metres), 0.5F, theme::kBar);
}

}  // namespace

void draw_viewport(TreeView& view, const LiveTree& live, const Tools& tools, Rect area,
                   const DrawPicture& draw_picture, const PictureExtras& extras) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 size = glm::max(area.size(), 1.F);
    begin_area("viewport", area, live.tree() ? 0 : theme::kField, {0, 0});
    // Handles lie over the picture.
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
#endif
    const bool released = ImGui::InvisibleButton("picture", to_im(size),
                                                 ImGuiButtonFlags_MouseButtonLeft |
                                                     ImGuiButtonFlags_MouseButtonRight |
                                                     ImGuiButtonFlags_MouseButtonMiddle);
    mark("viewport");
#if IMGUI_VERSION_NUM < 18970
    ImGui::SetItemAllowOverlap();
#endif
    const bool is_single = live.tree() && view.layout() == Layout::one;
    const bool tool_drags = is_single && tools.takes_drags();
    const Pointer pointer = pointer_on_picture(released, tool_drags);
    steer(view, live, tool_drags, {area.lower, area.lower + size});
    view.follow(glm::ivec2(size * to_vec(io.DisplayFramebufferScale)));
    if (view.display.wind_plays) view.display.wind_time += io.DeltaTime;
    const Screen screen(view.camera, area.lower, size);
    view.display.is_transparent = false;
    if (is_single) extras.draw_behind(screen);
    if (live.tree()) {
        const bool is_dragged = ImGui::IsAnyItemActive() && to_vec(io.MouseDelta) != Vec2(0);
        draw_picture(area, live.building() || is_dragged);
    }
    if (is_single) {
        if (view.camera.orthographic) draw_ruler(screen, area);
        extras.draw_over(screen, pointer);
    }
    ImGui::End();
}

}  // namespace tw::ui
