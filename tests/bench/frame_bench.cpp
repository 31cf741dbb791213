// The viewport's frames at 1280x720: orbiting each preset, and forests of three sizes.
#include "app/platform/gl_window.h"
#include "core/files/trees/library.h"
#include "core/lod/chain.h"
#include "core/scene/layouts.h"
#include "render/viewport.h"
#include "tests/bench/timing.h"

namespace tw::test {
namespace {

// The first frames let the quality settle.
void time_orbit(const Document& document, benchmark::UserCounters& counters) {
    const auto context = GlWindow::open_offscreen();
    const TreePtr tree = built(document, BuildGoal::viewport);
    Shot shot{compose(tree)};
    shot.camera.frame(tree->geometry.bounds, 16 / 9.F);
    shot.camera.keep_above_ground();
    Viewport viewport;
    const auto frame = [&] {
        shot.camera.azimuth += 3;
        viewport.update(shot, true);
    };
    for (int warm = 0; warm < 12; ++warm) frame();
    counters["frames_a_second"] = 1000 / median_ms(21, frame);
    counters["triangles"] = static_cast<double>(viewport.stats().triangles);
}

void time_forests(benchmark::UserCounters& counters) {
    const auto context = GlWindow::open_offscreen();
    const TreePtr tree = with_chain(*built(preset("paper_black_oak"), BuildGoal::lighting));
    Renderer renderer;
    Film film;
    const auto frame_ms = [&](int count) {
        Shot shot{compose(tree)};
        shot.composition.plantings = forest_of({&tree, 1}, {.count = count});
        shot.quality.samples = 1;
        frame_forest(shot.camera, *tree);
        // This bakes the imposters and draws the shadow map, which later frames keep.
        renderer.photograph(shot);
        return median_ms(1, [&] {
            renderer.begin(shot, film);
            renderer.finish();
        });
    };
    counters["ms_1000"] = frame_ms(1000);
    counters["ratio_10000"] = frame_ms(10000) / counters["ms_1000"];
    counters["ratio_100000"] = frame_ms(100000) / counters["ms_1000"];
}

[[maybe_unused]] const bool kHasFrames = [] {
    for (const Preset& species : built_in_presets()) {
        add_benchmark(fmt::format("orbit/{}", species.id), [&](benchmark::UserCounters& counters) {
            time_orbit(species.document, counters);
        });
    }
    add_benchmark("forest", time_forests);
    return true;
}();

}  // namespace
}  // namespace tw::test
