// The brush that prunes twigs, and thins or thickens foliage.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class BrushTool {
public:
    BrushTool(Session& session, const LiveTree& live, const TreeView& view, Tools& tools,
              ParamRows& rows, Notices& notices)
        : session_(session),
          live_(live),
          view_(view),
          tools_(tools),
          rows_(rows),
          notices_(notices) {}

    void follow(const Screen& screen, const Pointer& pointer);
    // On the tool's card.
    void draw_settings();

private:
    Session& session_;
    const LiveTree& live_;
    const TreeView& view_;
    Tools& tools_;
    ParamRows& rows_;
    Notices& notices_;
    Polyline trail_;  // Empty unless a stroke is under way.
    Vec3 middle_{0};  // Of the tree, as it began.
};

}  // namespace tw::ui
