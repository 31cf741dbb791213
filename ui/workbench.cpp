#include "ui/workbench.h"

namespace tw::ui {

Composition Workbench::composition() const {
    Composition composition = compose(session.tree());
    composition.show_leaves = view.show_leaves;
    if (view.wind_plays) composition.time = view.wind_time;
    return composition;
}

void Workbench::frame_tree() {
    if (!session.tree()) return;
    view.camera.frame(session.tree()->geometry.bounds, Vec2(view.size).x / Vec2(view.size).y);
    view.camera.keep_above_ground();
    view.is_framed = true;
    view.framed = session.tree()->document;
}

}  // namespace tw::ui
