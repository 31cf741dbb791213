// Each stage of a build, warm, and the whole beside a plain fill of as many bytes.
#include <fmt/format.h>

#include <cstring>
#include <thread>

#include "core/base/jobs.h"
#include "core/export/export.h"
#include "core/foliage/prototype_maker.h"
#include "core/lod/chain.h"
#include "core/structure/weber_penn/generate.h"
#include "core/wood/tubes/tubes.h"
#include "tests/bench/timing.h"
#include "tests/support/blades.h"
#include "tests/support/scratch.h"

namespace tw::test {
namespace {

using Counters = benchmark::UserCounters;

double rebuild_ms(const Document& document, int runs = 31) {
    Builder builder({.goal = BuildGoal::geometry});
    return median_ms(runs, [&] { must(builder.build(document, stage::kSkeleton)); });
}

void time_rebuild(const Document& document, Counters& counters) {
    std::vector<char> plain(built(document)->bytes_written());
    counters["ms"] = rebuild_ms(document);
    counters["fills"] = counters["ms"] / median_ms(31, [&] {
                            std::memset(plain.data(), 1, plain.size());
                            benchmark::ClobberMemory();
                        });
}

void time_geometry(const Document& document, Counters& counters) {
    weber_penn::Scratch scratch;
    Skeleton skeleton;
    const auto skeleton_ms = [&](int leaves) {
        WeberPenn parameters = document.weber_penn;
        parameters.leaves = leaves;
        return median_ms(
            31, [&] { must(weber_penn::generate(parameters, document.seed, scratch, skeleton)); });
    };
    counters["skeleton_ms"] = skeleton_ms(0);
    counters["leaves_ms"] = skeleton_ms(document.weber_penn.leaves) - counters["skeleton_ms"];
    const BarkOptions options = bark_options(document, skeleton);
    BarkPlan plan;
    std::array<Mesh, 2> meshes;
    counters["bark_ms"] = median_ms(31, [&] {
        plan_bark(skeleton, options, plan);
        write_tubes(skeleton, plan, options, meshes[0], meshes[1]);
    });
    counters["bark_triangles_a_second"] =
        static_cast<double>(plan.triangle_count()) / counters["bark_ms"] * 1000;
}

// The throughput of one build on two threads, over that of two builds on one thread each.
void time_threads(const Document& document, Counters& counters) {
    double together = 0;
    {
        const ThreadLimit two(2);
        together = rebuild_ms(document, 61);
    }
    const ThreadLimit one(1);
    std::array<double, 2> apart{};
    {
        const std::jthread other([&] { apart[0] = rebuild_ms(document, 61); });
        apart[1] = rebuild_ms(document, 61);
    }
    counters["efficiency"] = 1 / together / (1 / apart[0] + 1 / apart[1]);
}

void time_looks(const Document& document, Counters& counters) {
    counters["bark_texture_ms"] = median_ms(7, [&] { make_bark_materials(document); });
    const TreePtr tree = built(document, BuildGoal::lighting);
    const GroupSpec& foliage = tree->groups.at(0).prototypes->group;
    counters["leaf_texture_ms"] = median_ms(7, [&] { make_organ_material(foliage.back()); });
    counters["chain_ms"] = median_ms(1, [&] { with_chain(*tree); });
}

void time_exports(const Document& document, Counters& counters) {
    const Scratch folder;
    for (const std::string format : {"obj", "ply", "glb"}) {
        counters[format + "_ms"] =
            median_ms(3, [&] { must(export_tree(document, folder / ("tree." + format), {})); });
    }
}

void time_layers(const Document& document, Counters& counters) {
    const Scratch folder;
    counters["blades"] = static_cast<double>(built(document)->leaf_count());
    counters["paper_oaks"] = rebuild_ms(document) / rebuild_ms(preset("paper_black_oak"));
    must(export_tree(document, folder / "tree.glb", {.instances = true}));
    counters["instanced_mb"] =
        static_cast<double>(std::filesystem::file_size(folder / "tree.glb")) / 1e6;
}

void measure_mosaic(const Document& document, Counters& counters) {
    const TreePtr tree = built(document, BuildGoal::materials);
    const Prototypes& shoots = *tree->groups.at(0).prototypes;
    counters["percent_cut"] = 100 * share_of_cut_blades(*tree);
    counters["shoots_ms"] =
        median_ms(7, [&] { must(make_prototypes(shoots.group, true, &shoots)); });
    counters["leaf_texture_ms"] = median_ms(7, [&] { make_organ_material(shoots.group.back()); });
}

void time_wood(const Document& document, Counters& counters) {
    Builder builder({.goal = BuildGoal::materials});
    must(builder.build_draft(document));
    counters["draft_ms"] = rebuild_ms(document);
    counters["finished_ms"] = median_ms(5, [&] { must(builder.finish()); });
    counters["paper_oaks"] = counters["finished_ms"] / rebuild_ms(preset("paper_black_oak"));
}

// Once it has grown, back and forth over the second half of its life.
void time_scrub(const Document& grown, Counters& counters) {
    Builder builder({.goal = BuildGoal::geometry});
    must(builder.build(grown));
    Document document = grown;
    int step = 0;
    // The two take turns, as the machine's speed drifts.
    std::vector<double> times;
    std::vector<double> ratios;
    for (int round = 0; round < 9; ++round) {
        times.push_back(median_ms(31, [&] {
            document.growth.age = grown.growth.age * (1 - static_cast<float>(++step % 16) / 32);
            must(builder.build(document));
        }));
        ratios.push_back(times.back() / rebuild_ms(preset("paper_black_oak")));
    }
    counters["ms"] = median_of(times);
    counters["paper_oaks"] = median_of(ratios);
}

[[maybe_unused]] const bool kHasStages = [] {
    using Timer = void (*)(const Document&, Counters&);
    const auto add = [](const char* name, Timer timer, const char* id, const Settings& settings) {
        add_benchmark(fmt::format("{}/{}{}{}", name, id, settings.empty() ? "" : "/",
                                  fmt::join(settings, ",")),
                      [=](Counters& counters) { timer(preset(id, settings), counters); });
    };
    for (const auto& [name, timer] : {std::pair<const char*, Timer>{"rebuild", time_rebuild},
                                      {"geometry", time_geometry},
                                      {"threads", time_threads},
                                      {"looks", time_looks},
                                      {"export", time_exports}}) {
        for (const char* id : {"paper_black_oak", "paper_black_tupelo", "paper_weeping_willow"})
            add(name, timer, id, {});
    }
    for (const char* id : {"black_oak", "black_tupelo", "grown_oak", "european_beech",
                           "silver_birch", "sugar_maple", "london_plane", "small_leaved_lime",
                           "horse_chestnut", "european_ash", "weeping_willow", "box_hedge"})
        add("mosaic", measure_mosaic, id, {});
    add("wood", time_wood, "veteran_oak", {});
    for (const char* id : {"grown_tree", "grown_oak", "cedar_of_lebanon"})
        add("scrub", time_scrub, id, {});
    for (const char* id : {"european_beech", "scots_pine"}) add("layers", time_layers, id, {});
    add("rebuild", time_rebuild, "grown_tree", {"TL_AGE=30"});
    add("rebuild", time_rebuild, "grown_tree", {"TL_AGE=100"});
    // Its word has 1,058,783 symbols.
    add("rebuild", time_rebuild, "lsystem_plant", {"lsystem.iterations=11"});
    return true;
}();

}  // namespace
}  // namespace tw::test
