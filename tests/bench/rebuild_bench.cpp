// Warm rebuilds, recipe to full-detail geometry, beside a plain fill of as many bytes.
#include <benchmark/benchmark.h>

#include <cstring>

#include "core/base/stopwatch.h"
#include "core/io/library.h"
#include "core/params/values.h"
#include "core/pipeline/build.h"

namespace tw {
namespace {

void rebuild(benchmark::State& state, const char* id, const char* setting) {
    Document document = find_preset(id)->document;
    if (!apply_setting(document, setting)) state.SkipWithError(setting);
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

void in_milliseconds(benchmark::internal::Benchmark* benchmark) {
    benchmark->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(rebuild, oak, "black_oak", "seed=7")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(rebuild, tupelo, "black_tupelo", "seed=1")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(rebuild, willow, "weeping_willow", "seed=3")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(rebuild, grown_30_years, "grown_tree", "TL_AGE=30")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(rebuild, grown_100_years, "grown_tree", "TL_AGE=100")->Apply(in_milliseconds);
// Its word has 1,058,783 symbols.
BENCHMARK_CAPTURE(rebuild, million_symbols, "lsystem_plant", "lsystem.iterations=11")
    ->Apply(in_milliseconds);

}  // namespace
}  // namespace tw
