// Warm rebuilds, recipe to full-detail geometry, beside a plain fill of as many bytes.
#include <benchmark/benchmark.h>

#include <cstring>

#include "core/base/stopwatch.h"
#include "core/io/library.h"
#include "core/pipeline/build.h"

namespace tw {
namespace {

void rebuild(benchmark::State& state, const char* id) {
    const Document& document = find_preset(id)->document;
    Builder builder({.parts = Parts::geometry});
    std::vector<char> plain((*builder.build(document))->bytes_written());
    double build_ms = 0;
    double fill_ms = 0;
    while (state.KeepRunning()) {
        Stopwatch watch;
        benchmark::DoNotOptimize(builder.build(document, stage::kSkeleton));
        const double elapsed = watch.lap_ms();
        state.SetIterationTime(elapsed / 1000);
        build_ms += elapsed;
        std::memset(plain.data(), 1, plain.size());
        benchmark::ClobberMemory();
        fill_ms += watch.ms();
    }
    state.counters["fills"] = build_ms / fill_ms;
}

BENCHMARK_CAPTURE(rebuild, oak, "black_oak")->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rebuild, tupelo, "black_tupelo")->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rebuild, willow, "weeping_willow")
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tw
