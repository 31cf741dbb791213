#include "core/structure/weber_penn/generate.h"

#include <atomic>

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/structure/weber_penn/forks.h"
#include "core/structure/weber_penn/grow.h"
#include "core/structure/weber_penn/offspring.h"
#include "core/structure/weber_penn/places.h"
#include "core/structure/weber_penn/stems.h"

namespace tw::weber_penn {
namespace {

struct Counts {
    std::size_t stems = 0;
    std::size_t nodes = 0;
    std::size_t offspring = 0;
};

// Grows every bud, a brood to a chunk, and counts what each brood will write.
Result<std::vector<Counts>> grow_broods(const LevelRules& rules, std::span<const Bud> buds,
                                        std::vector<Brood>& broods) {
    constexpr std::size_t kChunks = 32;
    const std::size_t chunk_size = chunk_count(buds.size(), kChunks * kLanes) * kLanes;
    broods.resize(kChunks);
    std::vector<Counts> counts(chunk_count(buds.size(), chunk_size));
    // Shared, so that a runaway level stops at the limit instead of filling the memory first.
    std::atomic<std::size_t> segments = 0;
    for_each_chunk(buds.size(), chunk_size, [&](Chunk chunk) {
        constexpr std::size_t kReportEvery = 4096;
        Brood& brood = broods[chunk.index];
        brood.clear();
        std::size_t unreported = 0;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            if (segments.load(std::memory_order_relaxed) > kNodeLimit.most) return;
            unreported += plan_family(rules, buds[i], brood);
            if (unreported > kReportEvery) segments += std::exchange(unreported, 0);
        }
        segments += unreported;
        if (segments > kNodeLimit.most) return;
        grow_brood(rules, brood);
        counts[chunk.index] = {brood.stem_count, count_nodes(rules, brood),
                               count_offspring(rules, brood)};
    });
    if (Result<> fits = check_limit(kNodeLimit, segments); !fits) return fits.error();
    return counts;
}

Result<> add_level(const LevelRules& rules, std::span<const Bud> buds, std::vector<Brood>& broods,
                   Buffer<Bud>& next_buds, Skeleton& out) {
    Result<std::vector<Counts>> counts = grow_broods(rules, buds, broods);
    if (!counts) return counts.error();
    std::vector<Counts>& starts = *counts;
    Counts total{out.stems.size(), out.nodes.size(), 0};
    for (Counts& start : starts) {
        start = std::exchange(total, {total.stems + start.stems, total.nodes + start.nodes,
                                      total.offspring + start.offspring});
    }
    const bool leaves = rules.bears_leaves();
    for (const Result<>& fits :
         {check_limit(kStemLimit, total.stems), check_limit(kNodeLimit, total.nodes),
          check_limit(leaves ? kLeafLimit : kStemLimit, total.offspring)}) {
        if (!fits) return fits;
    }

    out.stems.resize(total.stems);
    out.nodes.resize(total.nodes);
    out.leaves.resize(leaves ? total.offspring : 0);
    next_buds.resize(leaves ? 0 : total.offspring);
    std::vector<Box> bounds(starts.size());
    for_each_chunk(starts.size(), 1, [&](Chunk chunk) {
        const Brood& brood = broods[chunk.index];
        const Counts& start = starts[chunk.index];
        bounds[chunk.index] = write_stems(rules, brood, start.stems, start.nodes, out);
        if (leaves) {
            write_leaves(rules, brood, start.stems, out.leaves.data() + start.offspring);
        } else {
            write_buds(rules, brood, start.stems, next_buds.data() + start.offspring);
        }
    });
    for (const Box& box : bounds) out.bounds.add(box);
    return {};
}

float varied_scale(float scale, float variation, float draw) {
    return std::max(scale + variation * draw, 0.01F * scale);
}

}  // namespace

Result<> generate(const WeberPenn& parameters, int seed, Scratch& scratch, Skeleton& out) {
    const Key root = derive(0, Draw::seed, seed);
    const float stretch = varied_scale(parameters.z_scale, parameters.z_scale_v,
                                       signed_uniform(root, Draw::scale, 1));
    out.clear();
    out.scale =
        varied_scale(parameters.scale, parameters.scale_v, signed_uniform(root, Draw::scale, 0));
    out.leaf_width = parameters.leaf_scale_x;
    out.leaf_offset = parameters.leaf_stem_length;

    write_trunk_buds(parameters, root, scratch.buds[0]);
    for (int depth = 0; depth < parameters.level_count && !scratch.buds[depth % 2].empty();
         ++depth) {
        const Result<LevelRules> rules = level_rules(parameters, depth, out.scale, stretch);
        if (!rules) return rules.error();
        Result<> added = add_level(*rules, scratch.buds[depth % 2], scratch.broods,
                                   scratch.buds[(depth + 1) % 2], out);
        if (!added) return added;
    }
    if (out.stems.empty())
        return fail(
            "the trunk is too short or thin to exist. Raise the tree's size, or the trunk's length "
            "or thickness");
    return {};
}

}  // namespace tw::weber_penn
