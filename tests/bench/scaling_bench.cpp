// What about ten times the stems or leaves costs, as time and memory for exactly ten times.
#include "core/export/export.h"
#include "tests/bench/timing.h"
#include "tests/support/process.h"

namespace tw::test {
namespace {

struct Enlargement {
    const char* name;
    const char* id;
    std::array<std::string, 2> sizes;
    bool counts_leaves = false;
};

// Of the whole program, in kilobytes.
double peak_memory(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"time", "-f", "%M", TREEWRIGHT_PROGRAM});
    return std::stod(Process(arguments).wait().err);
}

void time_scaling(const Enlargement& growth, benchmark::UserCounters& counters) {
    const Scratch folder;
    std::array<double, 2> counts{};
    std::array<std::map<std::string, double>, 2> costs;
    for (std::size_t i = 0; i < 2; ++i) {
        const Document document = preset(growth.id, {growth.sizes[i]});
        const TreePtr tree = built(document);
        counts[i] = static_cast<double>(growth.counts_leaves ? tree->leaf_count()
                                                             : tree->skeleton->stems.size());
        Builder builder({.goal = BuildGoal::geometry});
        costs[i]["build"] = median_ms(15, [&] { must(builder.build(document, stage::kSkeleton)); });
        costs[i]["build_memory"] = peak_memory({"bench", growth.id, "--set", growth.sizes[i]});
        for (const std::string format : {"obj", "ply", "glb"}) {
            const std::string file = folder / ("tree." + format);
            costs[i][format] = median_ms(1, [&] { must(export_tree(document, file, {})); });
            costs[i][format + "_memory"] =
                peak_memory({"export", growth.id, "--set", growth.sizes[i], "-o", file});
        }
    }
    counters["grew"] = counts[1] / counts[0];
    for (const auto& [name, cost] : costs[1])
        counters[name] = std::pow(cost / costs[0][name], 1 / std::log10(counters["grew"]));
}

// `enlarge` gives the tree one or ten times as much of something.
void time_tenfold(const std::function<Document(int times)>& enlarge,
                  benchmark::UserCounters& counters) {
    const Scratch folder;
    const auto costs_at = [&](int times) {
        const Document document = enlarge(times);
        const std::string file = folder / "tree.json";
        must(export_tree(document, file, {}));
        // Textures would hide the cost, so they are painted beforehand.
        Builder builder({.goal = BuildGoal::materials});
        must(builder.build(document));
        return glm::dvec2(median_ms(3, [&] { must(builder.build(document, stage::kSkeleton)); }),
                          peak_memory({"export", file, "--instances", "-o", folder / "tree.glb"}));
    };
    const glm::dvec2 ratios = costs_at(10) / costs_at(1);
    counters["time"] = ratios.x;
    counters["memory"] = ratios.y;
}

Document with_shoots(int times) {
    Document document = preset("european_beech", {"wood.fused=false"});
    for (Layer& layer : document.layers) {
        layer.wood.density = 3 * static_cast<float>(times);
        layer.wood.at_tips = 0;
        layer.wood.least_light = 0;
    }
    return document;
}

Document with_wood(int times) {
    return preset("paper_black_oak",
                  {"wood.fused=true", "wood.thinnest=0.01", "wood.texture_size=256", "Levels=2",
                   fmt::format("1Branches={}", 15 * times)});
}

Document with_obstacles(int times) {
    Document document = preset("grown_oak", {"wood.fused=false"});
    for (int index = 0; index < 6 * times; ++index) {
        const float turn = kGoldenAngle * static_cast<float>(index);
        document.shapes.push_back(
            {.role = ShapeRole::obstacle,
             .position = {5 * std::cos(turn), 3 + index % 9, 5 * std::sin(turn)}});
    }
    return document;
}

[[maybe_unused]] const bool kHasScaling = [] {
    for (const auto& [name, enlarge] :
         {std::pair("shoots", &with_shoots), {"wood", &with_wood}, {"obstacles", &with_obstacles}})
        add_benchmark(fmt::format("scaling/{}", name), std::bind_front(time_tenfold, enlarge));
    for (const Enlargement& growth : {
             Enlargement{"stems", "paper_black_oak", {"2Branches=60", "2Branches=600"}},
             {"leaves", "paper_black_oak", {"Leaves=25", "Leaves=250"}, true},
             {"stems", "grown_tree", {"growth.shade=0.5", "growth.shade=0.05"}},
             {"stems_by_age", "grown_tree", {"TL_AGE=16", "TL_AGE=30"}},
             {"stems", "lsystem_plant", {"lsystem.iterations=9", "lsystem.iterations=11"}},
         }) {
        add_benchmark(fmt::format("scaling/{}/{}", growth.id, growth.name),
                      [=](benchmark::UserCounters& counters) { time_scaling(growth, counters); });
    }
    return true;
}();

}  // namespace
}  // namespace tw::test
