#include "core/wood/tubes/centre_line.h"

#include "core/base/trig.h"
#include "core/wood/tubes/parent_cylinder.h"

namespace tw {
namespace {

// In tolerances: thinner stems get no collar, and no rounded corners or full collar.
constexpr float kCollarRadius = 0.6F;
constexpr float kLimbRadius = 5;

// How rings are spaced along a collar. Lengths are in the stem's radii.
struct CollarRule {
    float buried_depth;  // Of the first ring, inside the parent.
    int most_rings;
    float least_step;
    float most_step;
};
constexpr CollarRule kLimbCollar{1.5F, 12, 0.55F, 1.2F};
constexpr CollarRule kTwigCollar{0.8F, 2, 3.5F, 3.5F};
constexpr float kCollarStep = 9;  // In tolerances, within the rule's bounds.
constexpr float kCollarStepGrowth = 1.12F;
constexpr float kMostCollar = 0.6F;       // Of the stem's length.
constexpr float kCollarClearance = 2.2F;  // In radii from the parent, where it ends.

// A cap's rim, as shares of the cap's rise and of the stem's radius.
constexpr float kRimRise = 0.1F;
constexpr float kRimRadius = 0.9F;
// In radii.
constexpr float kBranchCapDepth = 0.3F;
constexpr float kTipCapRise = 0.2F;

bool is_limb(const StemGauge& gauge) {
    return gauge.radius > kLimbRadius * gauge.tolerance;
}

// Inside a bend tighter than the stem's own radius, rings square to the line would pass through
// one another. Neighbours share out their difference in tilt until they no longer do.
void untangle(std::span<Ring> rings, float lobe_depth) {
    constexpr int kMostRounds = 16;
    constexpr float kUsableGap = 0.7F;  // Of the distance between two rings.
    constexpr float kSpared = 0.4F;     // A little under a half, so that a round overshoots.
    bool tangled = true;
    for (int round = 0; tangled && round < kMostRounds; ++round) {
        tangled = false;
        for (std::size_t i = 1; i < rings.size(); ++i) {
            Ring& before = rings[i - 1];
            Ring& after = rings[i];
            const Vec3 change = after.tangent - before.tangent;
            const float swept =
                glm::length(change) * std::min(before.radius, after.radius) * (1 + lobe_depth);
            const float room = kUsableGap * glm::distance(before.position, after.position);
            if (swept <= room) continue;
            const Vec3 share = change * (0.5F - kSpared * room / swept);
            before.tangent = normalize_or(before.tangent + share, before.tangent);
            after.tangent = normalize_or(after.tangent - share, after.tangent);
            tangled = true;
        }
    }
}

}  // namespace

StemGauge gauge_of(std::span<const Node> nodes, bool bears_stems, float tolerance) {
    // The middle counts too, for a trunk that is pinched at the ground.
    const float radius = std::max(nodes[0].radius, nodes[(nodes.size() - 1) / 2].radius);
    // The last twigs are most of a tree's stems, and the least looked at.
    constexpr float kMostTwigSlack = 2.5F;
    constexpr float kNoSlackFrom = 30;  // Both are radii, in tolerances.
    constexpr float kFullSlackBelow = 12;
    const float slack = bears_stems ? 1
                                    : 1 + kMostTwigSlack * smoothstep(kNoSlackFrom, kFullSlackBelow,
                                                                      radius / tolerance);
    return {radius, tolerance * slack, bears_stems};
}

std::vector<std::uint8_t> stems_that_bear(const Skeleton& tree) {
    std::vector<std::uint8_t> bears(tree.stems.size());
    for (const Stem& stem : tree.stems) {
        if (stem.parent != kNoStem && !stem.is_fork) bears[stem.parent] = 1;
    }
    return bears;
}

std::span<const Node> CentreLine::course_of(const Stem& stem, const StemGauge& gauge) {
    gauge_ = gauge;
    // A thin stem must keep close to its path, or its children would come away from it.
    constexpr float kLeastStray = 0.5F;
    constexpr float kBareTwigStray = 1.6F;
    const float stray = gauge.bears_stems
                            ? std::clamp(gauge.radius / 2 / gauge.tolerance, kLeastStray, 1.F)
                            : kBareTwigStray;
    simplify(tree_.nodes_of(stem), gauge.tolerance * (is_limb(gauge) ? 1 : stray));
    return line_;
}

[[gnu::flatten]] float CentreLine::append_rings(const Stem& stem, const StemGauge& gauge,
                                                Buffer<Ring>& rings) {
    const float radius = gauge.radius;
    const bool limb = options_.joins_stems && is_limb(gauge);
    course_of(stem, gauge);
    if (stem.is_fork && limb && stem.vine_layer == 0) start_inside_parent(stem);
    if (limb) round_corners();
    const bool collared = options_.joins_stems && stem.parent != kNoStem && !stem.clings &&
                          radius > kCollarRadius * gauge_.tolerance && (limb || !stem.is_fork);
    const float collar_end = collared ? add_collar(stem) : -1;
    const std::size_t first = rings.size();
    emit(stem, collared && !stem.is_fork && line_.size() > 2, rings);
    if (limb) untangle(std::span(rings).subspan(first), stem.lobe_depth);
    return collar_end;
}

// Each piece reaches as far as it can while the nodes that it skips stay within the tolerance.
void CentreLine::simplify(std::span<const Node> nodes, float tolerance) {
    constexpr std::size_t kMostSkipped = 12;
    const auto strays = [&](std::size_t from, std::size_t to) {
        const float per_arc = 1 / std::max(nodes[to].arc - nodes[from].arc, 1e-20F);
        const auto ball = [&](std::size_t i) { return Vec4(nodes[i].position, nodes[i].radius); };
        const Vec4 slope = (ball(to) - ball(from)) * per_arc;
        float worst = 0;
        for (std::size_t i = from + 1; i < to; ++i) {
            const Vec4 error = ball(from) + slope * (nodes[i].arc - nodes[from].arc) - ball(i);
            worst = std::max(worst, glm::dot(error, error));
        }
        return worst > square(tolerance);
    };
    line_.assign(1, nodes[0]);
    for (std::size_t from = 0; from + 1 < nodes.size();) {
        std::size_t to = from + 1;
        while (to + 1 < nodes.size() && to - from < kMostSkipped && !strays(from, to + 1)) ++to;
        line_.push_back(nodes[to]);
        from = to;
    }
}

// A fork begins a little way back, hidden in its parent, so that it peels away smoothly.
void CentreLine::start_inside_parent(const Stem& stem) {
    const std::span<const Node> parent = tree_.nodes_of(tree_.stems[stem.parent]);
    constexpr float kRadiiBack = 3;
    constexpr float kMostOfParent = 0.7F;
    constexpr float kHiddenRadius = 0.8F;
    const float back =
        std::min(kRadiiBack * line_[0].radius, kMostOfParent * (stem.attachment - parent[0].arc));
    if (back < gauge_.tolerance) return;
    Node start = node_at(parent, stem.attachment - back);
    start.radius = kHiddenRadius * std::min(start.radius, line_[0].radius);
    line_.insert(line_.begin(), start);
}

// Cuts each corner with a parabola that stays close enough to keep children inside the bark.
void CentreLine::round_corners() {
    constexpr float kMostOfPiece = 0.45F;  // So that two corners never meet.
    constexpr float kMostCutRadii = 1.4F;  // Of the reach times the angle.
    constexpr float kRoundUpFrom = 0.3F;
    constexpr float kMostPieces = 6;
    spare_.assign(1, line_[0]);
    for (std::size_t i = 1; i + 1 < line_.size(); ++i) {
        const Node& corner = line_[i];
        const Vec3 in = corner.position - line_[i - 1].position;
        const Vec3 out = line_[i + 1].position - corner.position;
        const float angle = angle_of(glm::length(glm::cross(in, out)), glm::dot(in, out));
        const float reach = std::min(kMostOfPiece * std::min(glm::length(in), glm::length(out)),
                                     kMostCutRadii * corner.radius / std::max(angle, 1e-3F));
        // A parabola cut into n pieces strays by reach * angle / (4 n^2).
        const float pieces = std::sqrt((reach + corner.radius) * angle / (4 * gauge_.tolerance));
        const int steps = static_cast<int>(std::min(pieces + kRoundUpFrom, kMostPieces));
        if (steps < 1 || reach < gauge_.tolerance) {
            spare_.push_back(corner);
            continue;
        }
        const Node from = between(corner, line_[i - 1], reach / glm::length(in));
        const Node to = between(corner, line_[i + 1], reach / glm::length(out));
        for (int step = 0; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            spare_.push_back(between(between(from, corner, t), between(corner, to, t), t));
        }
    }
    spare_.push_back(line_.back());
    line_.swap(spare_);
}

// Crowds rings where the stem comes out of its parent, and drops those that are buried deep.
float CentreLine::add_collar(const Stem& stem) {
    const float radius = gauge_.radius;
    const CollarRule& rule = is_limb(gauge_) ? kLimbCollar : kTwigCollar;
    const float last = mix(line_[0].arc, line_.back().arc, kMostCollar);
    CylinderFinder<Node> parent(tree_.nodes_of(tree_.stems[stem.parent]), stem.attachment);

    float arc = stem.is_fork ? line_[0].arc : std::min(line_[0].arc + radius / 2, last);
    constexpr int kMostStrides = 8;
    constexpr float kLeastStride = 0.2F;
    for (int stride = 0; stride < kMostStrides && !stem.is_fork; ++stride) {
        const float depth =
            -parent.clearance(node_at(line_, arc).position) - rule.buried_depth * radius;
        if (depth < kLeastStride * radius || arc + depth > last) break;
        arc += depth;
    }

    spare_.assign(1, line_[0]);
    constexpr float kCrowded = 0.4F;  // Of a step.
    float step = radius * std::clamp(kCollarStep * gauge_.tolerance / radius, rule.least_step,
                                     rule.most_step);
    std::size_t next = 1;
    for (int ring = 0; ring < rule.most_rings && arc <= last; ++ring, step *= kCollarStepGrowth) {
        // The stem's own rings are kept; they stand in for any of ours that would crowd them.
        while (line_[next].arc < arc - kCrowded * step) spare_.push_back(line_[next++]);
        if (next + 1 < line_.size() && line_[next].arc < arc + kCrowded * step) {
            spare_.push_back(line_[next++]);
        } else if (arc > spare_.back().arc) {
            spare_.push_back(node_at(line_, arc));
        }
        if (parent.clearance(spare_.back().position) > kCollarClearance * radius) break;
        arc = spare_.back().arc + step;
    }
    const float collar_end = spare_.back().arc;
    spare_.insert(spare_.end(), line_.begin() + static_cast<std::ptrdiff_t>(next), line_.end());
    line_.swap(spare_);
    return collar_end;
}

// A `buried` stem's first node is deep in its parent, and serves as the closing point.
void CentreLine::emit(const Stem& stem, bool buried, Buffer<Ring>& rings) const {
    const std::size_t count = line_.size();
    const auto thickened = [&](const Node& node) {
        return std::max(node.radius, options_.least_radius);
    };
    const auto direction = [&](std::size_t piece, Vec3 fallback) {
        return normalize_or(line_[piece + 1].position - line_[piece].position, fallback);
    };
    // A cap's rim is a ring of its own, which keeps the edge crisp under smooth normals.
    const auto add_rim = [&](const Node& node, Vec3 tangent, float rise) {
        rings.push_back({node.position + tangent * (kRimRise * rise), kRimRadius * thickened(node),
                         node.arc, tangent});
    };

    Vec3 in = direction(0, kUp);
    const Node& base = line_[0];
    const bool trunk = stem.parent == kNoStem;

    const float depth =
        buried ? 0 : thickened(base) * (trunk ? options_.cap_depth : kBranchCapDepth);
    rings.push_back({base.position - in * depth, 0, base.arc, in});
    if (trunk && options_.joins_stems) add_rim(base, in, -depth);
    if (!buried) rings.push_back({base.position, thickened(base), base.arc, in});

    for (std::size_t i = 1; i + 1 < count; ++i) {
        const Vec3 out = direction(i, in);
        rings.push_back(
            {line_[i].position, thickened(line_[i]), line_[i].arc, normalize_or(in + out, out)});
        in = out;
    }

    const Node& tip = line_.back();
    const bool blunt = !is_pointed();
    const float rise = blunt ? kTipCapRise * tip.radius : 0;
    if (blunt) rings.push_back({tip.position, tip.radius, tip.arc, in});
    if (options_.joins_stems && tip.radius > kLimbRadius * gauge_.tolerance) add_rim(tip, in, rise);
    rings.push_back({tip.position + in * rise, 0, tip.arc, in});
}

}  // namespace tw
