// The first page: a few plain controls, and a blend with another species.
#pragma once

#include "core/document/generators/descriptor.h"
#include "core/files/trees/library.h"
#include "ui/state/live_tree.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class EssentialsPage {
public:
    EssentialsPage(Session& session, const LiveTree& live, ParamRows& rows)
        : session_(session), live_(live), rows_(rows) {}

    void draw();

private:
    void draw_height();
    void draw_essential(const Essential& essential);
    void draw_blend();

    Session& session_;
    const LiveTree& live_;
    ParamRows& rows_;

    const Preset* partner_ = nullptr;
    Document blend_start_;
    Document blend_result_;  // Any other change to the tree starts the blend afresh.
    int blend_percent_ = 0;
};

}  // namespace tw::ui
