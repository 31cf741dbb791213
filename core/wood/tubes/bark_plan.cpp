#include "core/wood/tubes/bark_plan.h"

#include "core/base/jobs.h"
#include "core/wood/tubes/centre_line.h"
#include "core/wood/tubes/tube_walk.h"

namespace tw {
namespace {

int side_count(const Stem& stem, float radius, float tolerance, bool adds_sides_for_lobes) {
    constexpr float kMostSides = 64;
    // A chord of a circle strays by radius * (pi / sides)^2 / 2.
    const int sides =
        static_cast<int>(std::clamp(kPi * std::sqrt(radius / (2 * tolerance)), 3.F, kMostSides));
    if (!adds_sides_for_lobes || stem.lobes == 0 || stem.lobe_depth * radius < tolerance)
        return sides;
    // Four sides a lobe meet its crest and trough exactly.
    return 4 * stem.lobes *
           std::max(
               1, round_to_int(static_cast<float>(sides) / (3.F * static_cast<float>(stem.lobes))));
}

// A fork takes up its parent's seam and texture, so that the two agree where they overlap.
void align_forks(const Skeleton& tree, const BarkOptions& options, BarkPlan& plan) {
    for (std::size_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        StemPlan& fork = plan.stems[index];
        if (!stem.is_fork || stem.vine_layer != 0 || fork.ring_count == 0 || fork.sides < 5 ||
            plan.stems[stem.parent].ring_count == 0)
            continue;
        const float start = plan.rings_of(index)[1].arc;
        const std::span<const Ring> rings = plan.rings_of(stem.parent);
        TubeWalk walk =
            start_walk(tree.stems[stem.parent], plan.stems[stem.parent], rings, options.layout);
        const NodePlace place = place_on(rings, start);
        for (std::size_t i = 0; i <= place.before; ++i)
            walk.advance(rings[i == 0 ? 0 : i - 1], rings[i]);
        fork.side = walk.side;
        fork.v = walk.v + place.t * walk.v_step(rings[place.before], rings[place.before + 1]);
    }
}

}  // namespace

void plan_bark(const Skeleton& tree, const BarkOptions& options, BarkPlan& out) {
    assert(options.tolerance > 0 &&
           (options.kept.empty() || options.kept.size() == tree.stems.size()));
    const std::vector<std::uint8_t> bears = stems_that_bear(tree);
    out.stems.resize(tree.stems.size());
    out.rings.resize(std::max(out.rings.size(), chunk_count(tree.stems.size(), BarkPlan::kChunk)));
    for_each_chunk(tree.stems.size(), BarkPlan::kChunk, [&](Chunk chunk) {
        Buffer<Ring>& rings = out.rings[chunk.index];
        rings.clear();
        CentreLine line(tree, options);
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const Stem& stem = tree.stems[index];
            StemPlan& plan = out.stems[index];
            plan = {.first_ring = static_cast<std::uint32_t>(rings.size())};
            if (!options.kept.empty() && options.kept[index] == 0) continue;
            const StemGauge gauge =
                gauge_of(tree.nodes_of(stem), bears[index] != 0, options.tolerance_of(index));
            const float radius = gauge.radius;
            plan.sides = static_cast<std::uint16_t>(
                side_count(stem, radius, gauge.tolerance, options.adds_sides_for_lobes));
            const bool is_twig =
                (stem.level > 0 || stem.vine_layer != 0) && radius < options.twig_radius;
            plan.bark = stem.is_dead ? Bark::dead : is_twig ? Bark::twig : Bark::limb;
            plan.collar_end = line.append_rings(stem, gauge, rings);
            plan.ring_count = rings.size() - plan.first_ring;
            if (options.keeps_width) {
                const float half_side = kPi / static_cast<float>(plan.sides);
                for (Ring& ring : std::span(rings).subspan(plan.first_ring))
                    ring.radius *= std::pow(half_side / std::sin(half_side), 0.7F);
            }
            // A seam is least seen on top of a branch. A trunk has none.
            plan.side =
                stem.level == 0 ? far_from(rings[plan.first_ring].tangent) : Vec3(0, 1, -0.3F);
            plan.v = unit_field(stem.key, 0);
        }
    });

    out.totals = {};
    for (StemPlan& plan : out.stems) {
        BarkTotals& total = out.totals[plan.mesh()];
        plan.first_vertex = total.vertices;
        plan.first_index = total.indices;
        total.vertices += plan.vertex_count();
        total.indices += plan.index_count();
    }
    align_forks(tree, options, out);
}

}  // namespace tw
