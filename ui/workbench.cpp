#include "ui/workbench.h"

#include "core/base/text.h"
#include "core/scene/layouts.h"

namespace tw::ui {

Workbench::Workbench(const Origin& origin, Host machine)
    : host(std::move(machine)), session(origin, host.wake), browser(host.places) {
    const Result<Settings> loaded = load_settings(host.settings_file);
    if (loaded) settings = *loaded;
    if (!loaded)
        session.notices.push_back(
            {loaded.error().message + ". Using the usual settings", Tone::warning});
}

void Workbench::save_settings() {
    if (const Result<> saved = tw::save_settings(settings, host.settings_file); !saved)
        session.notices.push_back(
            {"the settings were not saved: " + saved.error().message, Tone::warning});
}

std::string Workbench::suggested_name(std::string_view ending) const {
    const Path& path = session.origin().path;
    return (path.empty() ? identifier(session.document().name) : path.stem().string()) +
           std::string(ending);
}

Composition Workbench::composition() const {
    const TreePtr& tree = session.tree();
    Composition composition = compose(tree);
    composition.show_leaves = view.show_leaves;
    if (view.wind_plays) composition.time = view.wind_time;
    if (view.layout == Layout::one) composition.plantings[0].level = view.level;
    if (view.layout == Layout::range) {
        composition.plantings[0].level.reset();
        composition.distance = view.distance;
    }
    if (view.layout == Layout::grid) {
        composition.plantings = view.grid;
        composition.scene.fog = 0;  // The long lens stands far off.
    }
    if (view.layout == Layout::forest && !session.forest().empty())
        composition.plantings = session.forest();
    return composition;
}

void Workbench::arrange_grid() {
    const bool current = !view.grid.empty() && view.grid[0].tree == session.tree() &&
                         view.grid_azimuth == view.camera.azimuth;
    if (view.layout != Layout::grid || current || !session.tree()) return;
    const std::size_t before = view.grid.size();
    view.grid = grid_of_levels(session.tree(), view.camera.azimuth, view.aspect());
    view.grid_azimuth = view.camera.azimuth;
    if (view.is_framed && view.grid.size() > before) frame_tree();
}

void Workbench::set_layout(Layout layout) {
    const bool was_single = std::exchange(view.layout, layout) <= Layout::range;
    session.show_forest(layout == Layout::forest);
    view.grid.clear();
    if (was_single && layout <= Layout::range) return;
    view.camera = {.azimuth = view.camera.azimuth};
    frame_tree();
    arrange_grid();
}

void Workbench::frame_tree() {
    if (!session.tree()) return;
    view.camera.frame(session.tree()->geometry.bounds, view.aspect());
    if (view.layout == Layout::grid) {
        view.grid = grid_of_levels(session.tree(), view.camera.azimuth, view.aspect());
        frame_grid(view.camera, *session.tree(), view.aspect());
    }
    if (view.layout == Layout::forest) frame_forest(view.camera, *session.tree());
    view.camera.keep_above_ground();
    view.is_framed = true;
    view.framed_radius = session.tree()->geometry.radius;
    view.framed = session.tree()->document;
}

bool Workbench::can_photograph(const ScreenshotRequest& request) const {
    const bool needs_levels = request.is_sheet || view.layout != Layout::one || view.level > 0;
    return session.tree() && !(needs_levels && session.building_lods());
}

}  // namespace tw::ui
