#include "core/lod/stylised/clumps.h"

#include "core/base/k_means.h"

namespace tw {
namespace {

std::vector<Vec3> sample_of_foliage(std::span<const Part> parts) {
    constexpr std::size_t kMostSamples = 3000;
    std::size_t count = 0;
    for (const Part& part : parts)
        count += part.placements && part.is_foliage() ? part.copies() : 0;
    std::vector<Vec3> points;
    for (const Part& part : parts) {
        if (!part.placements || !part.is_foliage()) continue;
        const Vec3 middle = part.mesh->bounds().centre();
        for (std::size_t i = 0; i < part.copies(); i += 1 + count / kMostSamples) {
            const Placement& organ = (*part.placements)[i];
            points.push_back(organ.position + unpack(organ.orientation) * middle * organ.size);
        }
    }
    return points;
}

// The living wood that leads most directly to a place. Thick wood is preferred, even if it is
// further.
Anchor anchor_near(const Skeleton& tree, Vec3 place, bool on_trunk) {
    std::pair<float, Anchor> best{kHuge, 0};
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (!stem.is_live_branch() || (on_trunk && stem.level > 0)) continue;
        for (const Node& node : tree.nodes_of(stem))
            best = std::min(best, {glm::distance(node.position, place) +
                                       0.03F * tree.scale * static_cast<float>(stem.level),
                                   make_anchor(index, node.arc / stem.span)});
    }
    return best.second;
}

std::vector<Clump> rounded_clumps(std::span<const Vec3> points, const Skeleton& tree,
                                  const Stylisation& style) {
    constexpr float kDeviations = 2.15F;
    std::vector<Features> places;
    places.reserve(points.size());
    for (const Vec3 point : points) places.push_back({point, Vec3(0)});
    const Groups groups = k_means(places, style.clumps);
    std::vector<Vec4> sums(groups.most_typical.size(), Vec4(0));
    std::vector<Vec3> squares(sums.size(), Vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
        sums[groups.of_each[i]] += Vec4(points[i], 1);
        squares[groups.of_each[i]] += points[i] * points[i];
    }
    std::vector<Clump> clumps;
    for (std::size_t group = 0; group < sums.size(); ++group) {
        const Vec3 centre = Vec3(sums[group]) / sums[group].w;
        const Vec3 spread = glm::sqrt(glm::max(squares[group] / sums[group].w - centre * centre,
                                               square(0.015F * tree.scale)));
        // Rounder than the foliage itself, a little wider than tall, and unequal.
        const Key key = derive(tree.stems[0].key, group);
        const Vec3 radii =
            mix(spread, Vec3(1.05F, 0.88F, 1.05F) * (glm::length(spread) / std::sqrt(3.F)), 0.7F) *
            (kDeviations * style.size * (1 + 0.3F * style.lumpiness * signed_field(key, 0)));
        clumps.push_back({centre, radii, anchor_near(tree, centre, false), key});
    }
    return clumps;
}

std::vector<Clump> tiers(std::vector<Vec3> points, const Skeleton& tree, const Stylisation& style) {
    constexpr float kOverlap = 1.9F;   // A tier's height, in steps from one to the next.
    constexpr float kClosing = 0.93F;  // Each is at most this much as wide as the one below.
    std::ranges::sort(points, {}, [](Vec3 point) { return point.y; });
    const auto count = static_cast<float>(style.clumps);
    const float low = std::max(points[points.size() / 25].y, 0.12F * points.back().y);
    const float step = std::max(points.back().y - low, 0.05F * tree.scale) / (count + 0.6F);
    std::vector<Clump> clumps;
    for (int tier = 0; tier < style.clumps; ++tier) {
        const float foot = low + step * static_cast<float>(tier);
        const Anchor anchor = anchor_near(tree, {0, foot + step, 0}, true);
        const Stem& trunk = tree.stems[anchor_stem(anchor)];
        const Vec3 axis =
            node_at(tree.nodes_of(trunk), anchor_fraction(anchor) * trunk.span).position *
            Vec3(1, 0, 1);
        Vec2 sums(square(0.03F * tree.scale), 1);
        for (const Vec3 point : points) {
            if (std::abs(point.y - foot - 0.3F * step) < step)
                sums += Vec2(square(point.x - axis.x) + square(point.z - axis.z), 1);
        }
        const float radius = std::min(1.45F * style.size * std::sqrt(sums.x / sums.y),
                                      tier == 0 ? kHuge : kClosing * clumps.back().radii.x);
        clumps.push_back({axis + kUp * foot,
                          {radius, kOverlap * step, radius},
                          anchor,
                          derive(trunk.key, tier)});
    }
    return clumps;
}

}  // namespace

std::vector<Clump> clumps_of(std::span<const Part> parts, const Skeleton& tree,
                             const Stylisation& style) {
    const std::vector<Vec3> points = sample_of_foliage(parts);
    if (points.empty()) return {};
    return style.foliage == FoliageStyle::tiers ? tiers(points, tree, style)
                                                : rounded_clumps(points, tree, style);
}

}  // namespace tw
