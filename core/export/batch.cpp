#include "core/export/batch.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/tree/tree.h"

namespace tw {

Result<SeedRange> parse_seeds(std::string_view text) {
    text = trimmed(text);
    // A dash at the very start is a sign.
    const std::size_t dash = text.find('-', 1);
    const Result<Value> first = parse_value(param_at("seed"), text.substr(0, dash));
    const Result<Value> last = parse_value(
        param_at("seed"), dash == std::string_view::npos ? text : text.substr(dash + 1));
    if (first && last) {
        const std::int64_t count = std::int64_t{std::get<int>(*last)} - std::get<int>(*first) + 1;
        if (count >= 1 && count <= kMostSeeds)
            return SeedRange{std::get<int>(*first), static_cast<int>(count)};
    }
    return fail("--seeds cannot be '{:.60}': it must be A-B, such as 1-50, with at most {} seeds",
                text, with_commas(kMostSeeds));
}

Path path_for_seed(const Path& path, int seed) {
    return with_suffix(path, fmt::format("_seed{}", seed));
}

Result<Exported> export_seeds(const Document& document, SeedRange seeds, const Path& path,
                              const ExportOptions& options, const Progress& progress) {
    const Result<Format> format = format_of(path);
    if (!format) return format.error();
    std::vector<Path> written;
    for (int index = 0; index < seeds.count; ++index)
        std::ranges::copy(lod_files(document, path_for_seed(path, seeds.first + index),
                                    in_force(options, *format)),
                          std::back_inserter(written));
    SeedsShare share{family_of(path, written)};
    std::vector<std::optional<Result<Exported>>> results(seeds.count);
    std::atomic<int> next = 1;
    const auto export_one = [&](int index) {
        Document variation = document;
        variation.seed = seeds.first + index;
        if (!results[index].emplace(export_seed(variation, path_for_seed(path, variation.seed),
                                                options, progress.part(1.0 / seeds.count), share)))
            next = seeds.count;
    };
    export_one(0);
    // One task a thread, not one a seed, so that only so many trees are in memory at once.
    for_each_chunk(thread_count(), 1, [&](Chunk /*worker*/) {
        for (int index = next++; index < seeds.count; index = next++) export_one(index);
    });

    const auto finished =
        std::ranges::count_if(results, [](const auto& result) { return result && *result; });
    Exported all;
    for (int index = 0; const std::optional<Result<Exported>>& result : results) {
        if (!result) break;
        if (!*result) {
            return fail("seed {}: {}. {} of the {} trees were written", seeds.first + index,
                        result->error().message, finished, seeds.count);
        }
        std::ranges::copy((*result)->files, std::back_inserter(all.files));
        Warnings warnings = (*result)->warnings;
        // Edits belong to one seed, so no other is expected to have their branches.
        if (seeds.first + index != document.seed) std::erase(warnings, kLostEdits);
        add_new(all.warnings, warnings);
        ++index;
    }
    return all;
}

}  // namespace tw
