#include "core/foliage/footing.h"

#include <utility>
#include "core/base/jobs.h"
#include "core/wood/tubes/centre_line.h"

namespace tw {
namespace {

// How far from a pointed tip the tube is thick enough to be seen to carry the organ.
float bare_point(std::span<const Node> course, const Stalk& stalk, float least_radius) {
    constexpr float kMostOfPiece = 0.5F;
    constexpr float kMostOfOrgan = 0.25F;  // Any further back, and the crown would shrink.
    const Node& before = course[course.size() - 2];
    const float share = stalk.thickness / 2 / std::max(before.radius, least_radius);
    return std::min(std::min(share, kMostOfPiece) * (course.back().arc - before.arc),
                    kMostOfOrgan * stalk.length);
}

}  // namespace

void stand_on_tubes(const Skeleton& tree, const BarkOptions& options,
                    std::span<const std::uint8_t> fused, const Stalk& stalk,
                    std::span<Placement> organs) {
    constexpr std::size_t kOrgansAChunk = 2048;
    if (organs.empty()) return;
    const std::vector<std::uint8_t> bears = stems_that_bear(tree);
    for_each_chunk(organs.size(), kOrgansAChunk, [&](Chunk chunk) {
        CentreLine line(tree, options);
        // A stem's organs come together.
        std::uint32_t traced = kNoStem;
        std::span<const Node> course;
        float last_arc = 0;
        for (Placement& organ : organs.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const std::uint32_t index = anchor_stem(organ.anchor);
            if (!fused.empty() && fused[index] != 0) continue;
            const Stem& stem = tree.stems[index];
            const std::span<const Node> nodes = tree.nodes_of(stem);
            if (std::exchange(traced, index) != index) {
                course =
                    line.course_of(stem, gauge_of(nodes, bears[index] != 0, options.tolerance));
                last_arc =
                    course.back().arc -
                    (line.is_pointed() ? bare_point(course, stalk, options.least_radius) : 0);
            }
            const float arc = anchor_fraction(organ.anchor) * stem.span;
            organ.position +=
                node_at(course, std::min(arc, last_arc)).position - node_at(nodes, arc).position;
            if (arc > last_arc) organ.anchor = make_anchor(index, last_arc / stem.span);
        }
    });
}

}  // namespace tw
