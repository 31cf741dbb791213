// Hands the picture to whichever tool is in use.
#pragma once

#include "ui/panels/viewport/brush_tool.h"
#include "ui/panels/viewport/outline_tool.h"
#include "ui/panels/viewport/pencil.h"
#include "ui/panels/viewport/plant_tool.h"
#include "ui/panels/viewport/shape_card.h"
#include "ui/panels/viewport/shape_handles.h"
#include "ui/panels/viewport/stem_actions.h"
#include "ui/panels/viewport/stem_handles.h"

namespace tw::ui {

// The state that the tools work on.
struct Workbench {
    Session& session;
    const LiveTree& live;
    TreeView& view;
    Picking& picking;
    Tools& tools;
    ParamRows& rows;
    FileBrowser& browser;
    Notices& notices;
    const Services& services;
    const Commands& commands;
};

class Toolbox {
public:
    explicit Toolbox(const Workbench& bench) : on_(bench) {}

    // These two are in the viewport's window.
    void draw_behind(const Screen& screen);
    void draw_over(const Screen& screen, const Pointer& pointer);
    // The strip of tools, and the card.
    void draw_panels(Rect area);

private:
    void draw_pencil_settings();

    Workbench on_;
    StemHandles stem_handles_{on_.session, on_.live, on_.view, on_.picking};
    StemActions stem_actions_{on_.session, on_.live, on_.view, on_.picking, on_.rows, on_.commands};
    Pencil pencil_{on_.session, on_.live, on_.view, on_.picking, on_.notices};
    BrushTool brush_{on_.session, on_.live, on_.view, on_.tools, on_.rows, on_.notices};
    ShapeHandles shape_handles_{on_.session, on_.live, on_.picking};
    ShapeCard shape_card_{on_.session, on_.live, on_.picking, on_.rows, on_.browser, on_.commands};
    OutlineTool outline_{on_.session, on_.live, on_.view, on_.tools, on_.rows, on_.services};
    PlantTool plant_{on_.session, on_.live, on_.rows, on_.browser, on_.notices};
};

}  // namespace tw::ui
