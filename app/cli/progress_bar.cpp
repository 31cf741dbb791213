#include "app/cli/progress_bar.h"

#include <condition_variable>
#include <iostream>

namespace tw::cli {
namespace {

void watch(const std::stop_token& stop, const Progress& progress, bool draws) {
    constexpr int kWidth = 40;
    constexpr std::chrono::milliseconds kTick(100);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
        if (DeferredInterrupts::pending()) progress.cancel();
        if (!draws) continue;
        const float done = saturate(progress.fraction());
        std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%",
                                 std::string(round_to_int(done * kWidth), '#'), kWidth, 100 * done);
    }
    if (draws) std::cerr << fmt::format("\r{:{}}\r", "", kWidth + 10);
}

}  // namespace

ProgressBar::ProgressBar(const Console& console, bool wanted)
    : watcher_(watch, progress_, wanted && &console.err == &std::cerr && errors_go_to_terminal()) {}

}  // namespace tw::cli
