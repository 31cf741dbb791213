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

using Row = std::vector<unsigned char>;

Row row_through_crown(const Desktop& desktop) {
    return desktop.row_of_pixels(330, 560, 740);
}

// Each new state of the picture and its time, until it has been left alone for a while.
std::vector<std::pair<double, Row>> watch_picture(const Desktop& desktop) {
    constexpr double kQuietMs = 7000;
    const Stopwatch watch;
    std::vector<std::pair<double, Row>> states{{0, row_through_crown(desktop)}};
    while (watch.ms() < states.back().first + kQuietMs) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (Row row = row_through_crown(desktop); row != states.back().second)
            states.emplace_back(watch.ms(), std::move(row));
    }
    return states;
}

// The cherry in blossom is the first thing on screen that is more red than green.
bool shows_blossom(const Row& row) {
    int pink = 0;
    for (std::size_t i = 0; i < row.size(); i += 4) pink += row[i + 2] > row[i + 1] + 8 ? 1 : 0;
    return pink > std::ssize(row) / 4 / 8;
}

void time_waits(benchmark::UserCounters& counters) {
    const Scratch home;
    Driver twin(preset("black_oak"), home, Desktop::kSize);
    const Vec2 slider = twin.place_of("essential:Crown width");
    const Desktop desktop;
    const Process program(desktop.editor(home));
    wait_for("the first tree", [&] { return desktop.shows_leaves(); });
    watch_picture(desktop);
    // The first round compiles the shaders.
    for (const int way : {1, -1}) {
        desktop.point_at(slider);
        desktop.xdotool({"sleep", "0.2", "mousedown", "1"});
        for (int step = 1; step <= 10; ++step) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            desktop.point_at(slider + Vec2(2 * step * way, 0));
        }
        desktop.xdotool({"mouseup", "1", "mousemove", "200", "800"});
        counters["slider_to_finished_ms"] = watch_picture(desktop).back().first;
    }
    twin.press("Ctrl+G");
    twin.type("Prunus");
    twin.frames();
    desktop.xdotool({"key", "ctrl+g", "sleep", "2", "type", "Prunus"});
    desktop.point_at(twin.place_of("preset:cherry_blossom"));
    desktop.xdotool({"sleep", "2", "click", "1"});
    const auto states = watch_picture(desktop);
    const auto without = std::ranges::find_if_not(states.rbegin(), states.rend(), shows_blossom,
                                                  &std::pair<double, Row>::second);
    if (without != states.rbegin()) counters["gallery_to_tree_ms"] = without.base()->first;
    counters["gallery_to_finished_ms"] = states.back().first;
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
    add_benchmark("editor/waits", time_waits);
    add_benchmark("editor/launch", time_launch);
    return true;
}();

}  // namespace
}  // namespace tw::test
