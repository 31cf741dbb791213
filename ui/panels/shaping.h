// Picking a stem in the picture, and the tools that shape it.
#pragma once

#include "core/scene/screen.h"
#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

class Shaping {
public:
    // In the viewport's window, with its picture as the last item.
    void draw_over_picture(Workbench& bench, const Screen& screen, bool clicked);

private:
    void point_at_stems(Workbench& bench, const Screen& screen, bool clicked);
    void bend(Workbench& bench, const Screen& screen, const Stem& stem);

    // The tree and the pointer's place that `hovered_` was found for.
    std::weak_ptr<const Skeleton> hovered_in_;
    Vec2 hovered_at_{0};
    Camera hovered_from_;
    std::optional<StemPick> hovered_;

    Vec3 grabbed_arm_{0};  // From foot to tip, as the drag began.
};

// The selected stem's tools, in a top corner of `area`.
void draw_stem_tools(Workbench& bench, Rect area);

// Its mark is where the selected stem leaves it.
void select_parent(Workbench& bench);

// Of the selected stem. With `whole`, from its foot.
void prune_selection(Workbench& bench, bool whole);

}  // namespace tw::ui
