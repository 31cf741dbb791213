// What the benchmarks share. Each reports ratios between things that it timed in the same run.
#pragma once

#include <benchmark/benchmark.h>

#include "core/base/stopwatch.h"
#include "tests/support/trees.h"

namespace tw::test {

inline double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

// After one run to warm up.
inline double median_ms(int runs, const std::function<void()>& work) {
    work();
    std::vector<double> times(runs);
    for (double& time : times) {
        const Stopwatch watch;
        work();
        time = watch.ms();
    }
    return median_of(times);
}

// `measure` runs once, and sets the counters.
inline void add_benchmark(const std::string& name,
                          const std::function<void(benchmark::UserCounters&)>& measure) {
    benchmark::RegisterBenchmark(name.c_str(),
                                 [measure](benchmark::State& state) {
                                     while (state.KeepRunning()) measure(state.counters);
                                 })
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
}

}  // namespace tw::test
