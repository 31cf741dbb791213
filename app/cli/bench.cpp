// treewright bench
#include "app/cli/commands.h"
#include "core/base/params/json.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace tw::cli {

namespace {

// The median time from a draft to its fused and painted wood. 0 if the tree has none.
Result<double> finished_wood_ms(const Document& document) {
    std::array<double, 3> times{};
    Builder builder({.goal = BuildGoal::materials});
    for (double& time : is_fused(document) ? std::span(times) : std::span<double>()) {
        if (const Result<TreePtr> draft = builder.build_draft(document, stage::kSkeleton); !draft)
            return draft.error();
        const Stopwatch watch;
        if (const Result<TreePtr> finished = builder.finish(); !finished) return finished.error();
        time = watch.ms();
    }
    std::ranges::sort(times);
    return times[1];
}

}  // namespace

Result<> run_bench(const Options& options, const Console& console) {
    constexpr int kWarmUps = 3;
    constexpr std::size_t kLeastRuns = 7;
    constexpr double kLeastMs = 1000;
    const Result<Document> document = chosen_document(options, console);
    if (!document) return document.error();

    Builder builder({.goal = BuildGoal::geometry, .leaves = !options.no_leaves});
    std::vector<double> times;
    TreePtr tree;
    const Stopwatch total;
    for (int run = 0; times.size() < kLeastRuns || total.ms() < kLeastMs; ++run) {
        const Stopwatch watch;
        const Result<TreePtr> built = builder.build(*document, stage::kSkeleton);
        if (!built) return built.error();
        if (run >= kWarmUps) times.push_back(watch.ms());
        tree = *built;
    }
    std::ranges::sort(times);
    const double median = times[times.size() / 2];
    const std::size_t triangles = tree->geometry.lods[0].triangle_count();
    const Result<double> finished = finished_wood_ms(*document);
    if (!finished) return finished.error();
    if (options.json) {
        console.out << to_text({{"median_ms", median},
                                {"triangles", triangles},
                                {"bytes", tree->bytes_written()},
                                {"runs", times.size()},
                                {"finished_wood_ms", *finished}});
    } else {
        console.out << fmt::format("{:.2f} ms, the median of {} rebuilds: {} triangles, {} bytes\n",
                                   median, times.size(), with_commas(triangles),
                                   with_commas(tree->bytes_written()));
        if (*finished > 0)
            console.out << fmt::format(
                "That is its draft. The finished wood takes {:.0f} ms more\n", *finished);
    }
    return {};
}

}  // namespace tw::cli
