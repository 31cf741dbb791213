// The editor's main thread during a drag, and the real program as it starts and as it rests.
#include <malloc.h>
#include <ctime>
#include <thread>

#include "app/platform/gl_window.h"
#include "core/files/trees/library.h"
#include "render/viewport.h"
#include "tests/bench/timing.h"
#include "tests/support/desktop.h"
#include "tests/support/driver.h"

namespace tw::test {
namespace {

// Unlike the wall clock, this stops while the workers have both cores.
double own_thread_ms() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

void time_drag(benchmark::UserCounters& counters) {
    const Scratch folder;
    Driver editor(preset("paper_weeping_willow"), folder);
    editor.click("page:Branches");
    const Vec2 start = editor.place_of("weber_penn.levels.1.curve");
    editor.point_at(start);
    editor.hold(true);
    std::vector<double> times;
    for (int frame = 0; frame < 120; ++frame) {
        const double before = own_thread_ms();
        editor.point_at(start + Vec2(frame % 40, 0));
        times.push_back(own_thread_ms() - before);
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    counters["median_ms"] = median_of(times);
    counters["worst_ms"] = std::ranges::max(times);
}

void time_launch(benchmark::UserCounters& counters) {
    const Scratch home;
    const Desktop desktop;
    // The second launch has the driver's cache of shaders.
    for (const char* name : {"first_launch_ms", "later_launch_ms"}) {
        const Stopwatch watch;
        const Process program(desktop.editor(home));
        while (!desktop.shows_leaves()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        counters[name] = watch.ms();
        std::this_thread::sleep_for(std::chrono::seconds(12));
        const double before = program.processor_seconds();
        std::this_thread::sleep_for(std::chrono::seconds(5));
        counters["share_of_a_core_at_rest"] = (program.processor_seconds() - before) / 5;
    }
}

// Each round shows the same presets, so what the heap gains after the first is a leak.
void weigh_changes_of_preset(benchmark::UserCounters& counters) {
    constexpr std::size_t kPresets = 10;
    const auto context = GlWindow::open_offscreen();
    const Scratch folder;
    Driver editor(sapling(), folder);
    Viewport viewport;
    const auto megabytes_after_round = [&] {
        for (std::size_t index = 0; index < kPresets; ++index) {
            editor.session().adopt(
                {.saved =
                     built_in_presets()[index * built_in_presets().size() / kPresets].document});
            editor.settle();
            Shot shot{compose(editor.work().live.tree())};
            shot.camera.frame(shot.composition.bounds(), 16 / 9.F);
            viewport.update(shot, true);
        }
        editor.wait_for_lods();
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
    };
    counters["mb_before"] = megabytes_after_round();
    for (int round = 1; round <= 10; ++round)
        counters[round == 5 ? "mb_after_50" : "mb_after_100"] = megabytes_after_round();
}

[[maybe_unused]] const bool kHasEditor = [] {
    add_benchmark("editor/presets", weigh_changes_of_preset);
    add_benchmark("editor/drag", time_drag);
    add_benchmark("editor/launch", time_launch);
    return true;
}();

}  // namespace
}  // namespace tw::test
