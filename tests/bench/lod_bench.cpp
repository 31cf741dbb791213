// The whole chain of levels, and the frame time of a forest beside one a tenth its size.
#include <benchmark/benchmark.h>

#include "app/platform/gl_window.h"
#include "core/base/stopwatch.h"
#include "core/io/library.h"
#include "core/lod/chain.h"
#include "core/pipeline/build.h"
#include "core/scene/layouts.h"
#include "render/renderer.h"

namespace tw {
namespace {

void chain(benchmark::State& state, const char* id) {
    const TreePtr tree = *build_tree(find_preset(id)->document);
    while (state.KeepRunning()) benchmark::DoNotOptimize(with_chain(*tree));
}

void forest(benchmark::State& state) {
    const auto context = GlWindow::open_offscreen();
    const TreePtr tree = with_chain(**build_tree(find_preset("black_oak")->document));
    Renderer renderer;
    Film film;
    const auto frame_ms = [&](int count) {
        Shot shot{compose(tree)};
        shot.composition.plantings = forest_of({&tree, 1}, {.count = count});
        shot.quality.samples = 1;
        frame_forest(shot.camera, *tree);
        // This bakes the imposters and draws the shadow map, which later frames keep.
        renderer.photograph(shot);
        const Stopwatch watch;
        renderer.begin(shot, film);
        renderer.finish();
        return watch.ms();
    };
    while (state.KeepRunning()) {
        const double thousand = frame_ms(1000);
        state.counters["ms_1000"] = thousand;
        state.counters["ratio_10000"] = frame_ms(10000) / thousand;
        state.counters["ratio_100000"] = frame_ms(100000) / thousand;
    }
}

BENCHMARK_CAPTURE(chain, oak, "black_oak")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(3);
BENCHMARK_CAPTURE(chain, willow, "weeping_willow")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(forest)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace tw
