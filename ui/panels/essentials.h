// The first page: a few plain controls, and a blend with another species.
#pragma once

#include "core/io/library.h"
#include "ui/workbench.h"

namespace tw::ui {

class EssentialsPage {
public:
    void draw(Workbench& bench);

private:
    void draw_blend(Workbench& bench);

    const Preset* partner_ = nullptr;
    Document blend_start_;
    Document blend_result_;  // Any other change to the tree starts the blend afresh.
    int blend_percent_ = 0;
};

}  // namespace tw::ui
