// What it costs to drag a slider of each plant's own leaves or flowers, which meshes them again.
#include "core/files/trees/library.h"
#include "tests/bench/timing.h"

namespace tw::test {
namespace {

// With the textures and light that the editor needs.
double drag_ms(Document document, const std::function<void(Document&)>& nudge) {
    Builder builder({.goal = BuildGoal::viewport});
    must(builder.build(document));
    return median_ms(5, [&] {
        nudge(document);
        must(builder.build_draft(document));
    });
}

void time_organs(const Document& plant, benchmark::UserCounters& counters) {
    const double oak = drag_ms(preset("paper_black_oak"), [](Document& own) { ++own.seed; });
    double size = 0;
    double colour = 0;
    for (std::size_t layer = 0; layer < plant.layers.size(); ++layer) {
        if (!plant.layers[layer].has_organ()) continue;
        size = std::max(
            size, drag_ms(plant, [=](Document& own) { own.layers[layer].organ.length *= 1.01F; }));
        colour = std::max(
            colour, drag_ms(plant, [=](Document& own) { ++own.layers[layer].look.colour.g; }));
    }
    counters["oak_ms"] = oak;
    counters["seed"] = drag_ms(plant, [](Document& own) { ++own.seed; }) / oak;
    counters["size"] = size / oak;
    counters["colour"] = colour / oak;
}

[[maybe_unused]] const bool kHasOrgans = [] {
    for (const Preset& plant : built_in_presets()) {
        if (is_trunkless(plant.document))
            add_benchmark(fmt::format("organs/{}", plant.id),
                          [&plant](benchmark::UserCounters& counters) {
                              time_organs(plant.document, counters);
                          });
    }
    return true;
}();

}  // namespace
}  // namespace tw::test
