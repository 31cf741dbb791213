// Picking a stem in the picture, and the tools that shape it.
#pragma once

#include "core/scene/screen.h"
#include "ui/commands/commands.h"
#include "ui/state/picking.h"
#include "ui/widgets/param_rows.h"
#include "ui/widgets/widgets.h"

namespace tw::ui {

class Shaping {
public:
    Shaping(Session& session, const LiveTree& live, const TreeView& view, Picking& picking)
        : session_(session), live_(live), view_(view), picking_(picking) {}

    // In the viewport's window, with its picture as the last item.
    void draw_over_picture(const Screen& screen, bool clicked);
    // The selected stem's tools, in a top corner of `area`.
    void draw_tools(const Commands& commands, ParamRows& rows, Rect area);

private:
    void point_at_stems(const Screen& screen, bool clicked);
    void draw_damage(StemEdit edit, float width);
    void bend(const Screen& screen, const Stem& stem);

    Session& session_;
    const LiveTree& live_;
    const TreeView& view_;
    Picking& picking_;

    // The tree and the pointer's place that `hovered_` was found for.
    std::weak_ptr<const Skeleton> hovered_in_;
    Vec2 hovered_at_{0};
    Camera hovered_from_;
    std::optional<StemPick> hovered_;

    Vec3 grabbed_arm_{0};  // From foot to tip, as the drag began.
};

}  // namespace tw::ui
