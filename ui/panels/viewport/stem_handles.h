// Picking stems in the picture, and the points by which they are dragged.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/state/picking.h"

namespace tw::ui {

class StemHandles {
public:
    StemHandles(Session& session, const LiveTree& live, TreeView& view, Picking& picking)
        : session_(session), live_(live), view_(view), picking_(picking) {}

    // Lights up the limb under the pointer, and picks it at a click of either button.
    void point_at_stems(const Screen& screen, const Pointer& pointer);
    void draw_picked(const Screen& screen) const;
    void drag_points(const Screen& screen);

private:
    // Where the pointer has taken a grip. It keeps the depth that it had when it was grabbed.
    std::optional<Vec3> drag(std::string_view name, const Screen& screen, Vec3 point,
                             std::string_view help, float size);
    void drag_tip(const Screen& screen, const Stem& stem);
    void drag_inner_points(const Screen& screen, const Stem& stem);
    void drag_drawn_points(const Screen& screen, const DrawnStem& drawn);

    Session& session_;
    const LiveTree& live_;
    TreeView& view_;
    Picking& picking_;
    // The tree and the pointer's place that `hovered_` was found for.
    std::weak_ptr<const Skeleton> hovered_in_;
    Vec2 hovered_at_{0};
    Camera hovered_from_;
    std::optional<StemPick> hovered_;
    Vec3 grabbed_{0};
    float grabbed_length_ = 1;
};

}  // namespace tw::ui
