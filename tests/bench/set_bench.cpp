// What a large set costs: to get ready, and then under a slider.
#include "core/document/explore/planting.h"
#include "tests/bench/timing.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

// An open, rough cliff of 500,000 triangles, whose brink is near the origin.
std::string cliff_obj() {
    constexpr int kPoints = 501;
    std::string text;
    for (int point = 0; point < kPoints * kPoints; ++point) {
        const Vec2 at = Vec2(glm::ivec2(point % kPoints, point / kPoints)) * 0.04F - 10.F;
        const float height = 4 / (1 + std::exp(3 * (at.y - 1.5F + 0.6F * std::sin(at.x)))) +
                             0.1F * std::sin(3 * at.x + std::sin(2 * at.y)) * std::sin(2.6F * at.y);
        text += fmt::format("v {:.4f} {:.4f} {:.4f}\n", at.x, height, at.y);
        if (point % kPoints > 0 && point > kPoints)
            text += fmt::format("f -1 {} {} -2\n", -1 - kPoints, -2 - kPoints);
    }
    return text;
}

double slider_ms(Document document) {
    Builder builder({.goal = BuildGoal::geometry});
    return median_ms(9, [&] {
        ++document.seed;
        must(builder.build_draft(document));
    });
}

void time_set(const std::string& id, ShapeRole role, const std::string& obj,
              const Settings& settings, benchmark::UserCounters& counters) {
    const Scratch folder;
    const Document document =
        with_shape(preset(id, settings), own_shape(role, folder.write("set.obj", obj)));
    counters["first_ms"] =
        median_ms(3, [&] { must(Builder({.goal = BuildGoal::geometry}).build_draft(document)); });
    counters["slider_ms"] = slider_ms(document);
    counters["of_alone"] = counters["slider_ms"] / slider_ms(preset(id));
}

[[maybe_unused]] const bool kHasSets = [] {
    for (const char* id :
         {"paper_black_oak", "black_oak", "scots_pine", "weeping_willow", "lsystem_bush"})
        add_benchmark(fmt::format("set/cliff/{}", id), [=](benchmark::UserCounters& counters) {
            time_set(id, ShapeRole::ground, cliff_obj(), {}, counters);
        });
    add_benchmark("set/cliff/wall_ivy", [](benchmark::UserCounters& counters) {
        time_set("wall_ivy", ShapeRole::support, cliff_obj(), {}, counters);
    });
    // Its walls have 204 square metres.
    add_benchmark("set/house/wall_ivy", [](benchmark::UserCounters& counters) {
        time_set("wall_ivy", ShapeRole::support, box_obj({{-5, 0, -7.2F}, {5, 6, -0.2F}}),
                 {"climber.age=40"}, counters);
    });
    return true;
}();

}  // namespace
}  // namespace tw::test
