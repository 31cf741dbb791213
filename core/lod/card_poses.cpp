#include "core/lod/card_poses.h"

#include "core/base/jobs.h"

namespace tw {
namespace {

// Six level ones, four from halfway up, and two from overhead, which so counts double.
constexpr int kCardViews = 12;
using ByView = std::array<float, kCardViews>;

std::array<Vec3, kCardViews> view_directions() {
    std::array<Vec3, kCardViews> ways{};
    ways.fill(kUp);
    for (int i = 0; i < 6; ++i) ways.at(i) = bearing_of(30.F * static_cast<float>(i));
    for (int i = 0; i < 4; ++i)
        ways.at(6 + i) = glm::normalize(bearing_of(90.F * static_cast<float>(i) + 45) + kUp);
    return ways;
}

float variance_along(const glm::mat3& spread, Vec3 way) {
    return std::max(glm::dot(way, spread * way), 0.F);
}

float depth_share(const Moments& bundle, Vec3 normal) {
    return variance_along(bundle.spread, normal) /
           (bundle.spread[0][0] + bundle.spread[1][1] + bundle.spread[2][2] + 1e-20F);
}

// Leaves spread evenly over an ellipse reach two standard deviations from its middle.
ImagePlane ellipse_of(const Moments& bundle, Vec3 normal) {
    const Vec3 x = perpendicular(normal);
    const Vec3 y = glm::cross(normal, x);
    const float angle =
        std::atan2(2 * glm::dot(x, bundle.spread * y),
                   variance_along(bundle.spread, x) - variance_along(bundle.spread, y)) /
        2;
    const Vec3 up = x * std::cos(angle) + y * std::sin(angle);
    const Vec3 right = glm::cross(up, normal);
    const Vec2 radii = 2.F * glm::sqrt(Vec2(variance_along(bundle.spread, right),
                                            variance_along(bundle.spread, up)) +
                                       0.02F * bundle.area);
    return {bundle.centre, right, up, radii};
}

// Its leaves hide one another as if they were scattered at random.
float cover_from(const Moments& bundle, Vec3 way) {
    const Vec2 radii = ellipse_of(bundle, way).half_size;
    const float outline = kPi * radii.x * radii.y;
    const float area = bundle.area * std::sqrt(3 * variance_along(bundle.facing, way));
    return outline * (1 - std::exp(-area / outline));
}

// One flat card cannot cover alike from all sides, so what each lacks is passed on to its
// neighbours, as in error diffusion.
class CardTurner {
public:
    // Returns the card's normal, and the area that it is to cover.
    std::pair<Vec3, float> next(const Moments& bundle, const ByView& cover, Key key) {
        constexpr int kCandidates = 20;
        constexpr float kKeptError = 0.8F;
        // A card had better lie along its bundle than across it.
        constexpr float kCostOfDepth = 1.2F;
        float usual = 1e-20F;
        for (const float one : cover) usual += 2 * one / kCardViews;
        ByView wanted{};
        for (int view = 0; view < kCardViews; ++view)
            wanted.at(view) = cover.at(view) + std::clamp(lacking_.at(view), -usual, usual);

        float least = kHuge;
        std::pair best{kUp, usual};
        for (int candidate = 0; candidate < kCandidates; ++candidate) {
            const float y = (static_cast<float>(candidate) + unit_field(key, 0)) / kCandidates;
            const Vec3 normal =
                bearing_of(137.5F * static_cast<float>(candidate) + 360 * unit_field(key, 1)) *
                    std::sqrt(1 - y * y) +
                kUp * y;
            Vec3 sums(0);
            for (int view = 0; view < kCardViews; ++view) {
                const float seen = std::abs(glm::dot(normal, views_.at(view)));
                sums += Vec3(seen * seen, seen * wanted.at(view), square(wanted.at(view)));
            }
            const float solid = std::clamp(sums.y / sums.x, 0.85F * usual, 1.15F * usual);
            const float cost =
                (solid * solid * sums.x - 2 * solid * sums.y + sums.z) / square(usual) +
                kCostOfDepth * depth_share(bundle, normal);
            if (cost < least) std::tie(least, best) = std::pair(cost, std::pair(normal, solid));
        }
        for (int view = 0; view < kCardViews; ++view)
            lacking_.at(view) =
                kKeptError *
                (wanted.at(view) - best.second * std::abs(glm::dot(best.first, views_.at(view))));
        return best;
    }

    ByView cover_of(const Moments& bundle) const {
        ByView cover{};
        std::ranges::transform(views_, cover.begin(),
                               [&](Vec3 way) { return cover_from(bundle, way); });
        return cover;
    }

private:
    std::array<Vec3, kCardViews> views_ = view_directions();
    ByView lacking_{};
};

// A card moves with a stem that is longer than itself; its own twigs would flap it about.
Anchor bearing_anchor(const Skeleton& skeleton, Anchor anchor, float length) {
    const Stem* stem = &skeleton.stems[anchor_stem(anchor)];
    while (stem->parent != kNoStem && stem->span < length) {
        anchor = make_anchor(stem->parent, stem->attachment / skeleton.stems[stem->parent].span);
        stem = &skeleton.stems[stem->parent];
    }
    return anchor;
}

// A card that is drawn together mostly narrows, and so still runs the length of its twig.
Vec2 squeeze_for(Vec2 radii, float solid, float least_fill) {
    constexpr float kMostFill = 0.78F;
    const float fill = solid / (kPi * radii.x * radii.y);
    const float change = fill / std::clamp(fill, least_fill, kMostFill);
    return change < 1 ? Vec2(std::pow(change, 0.65F), std::pow(change, 0.35F))
                      : Vec2(std::sqrt(change));
}

}  // namespace

std::vector<CardPose> pose_cards(const Tree& tree, const CardElements& elements,
                                 std::span<const Cluster> clusters, float least_fill) {
    const Skeleton& skeleton = *tree.skeleton;
    std::vector<CardPose> poses(clusters.size());
    for_each_chunk(clusters.size(), 256, [&](Chunk chunk) {
        CardTurner turner;
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const Moments bundle = elements.moments_of(clusters[index]);
            const auto [normal, solid] =
                turner.next(bundle, turner.cover_of(bundle), derive(index, 0));
            // Its front faces the light, and it points away from the trunk.
            const Vec3 out = normalize_or(bundle.centre * Vec3(1, 0, 1), kUp);
            ImagePlane plane =
                ellipse_of(bundle, glm::dot(normal, out + 1.5F * kUp) < 0 ? -normal : normal);
            if (glm::dot(plane.up, out) < 0)
                std::tie(plane.right, plane.up) = std::pair(-plane.right, -plane.up);
            const CardElement middle =
                std::ranges::min(clusters[index], {}, [&](const CardElement& element) {
                    return glm::distance(element.centre, bundle.centre);
                });
            poses[index] = {
                clusters[index],
                plane,
                squeeze_for(plane.half_size, solid, least_fill),
                solid,
                depth_share(bundle, normal),
                bearing_anchor(skeleton, elements.anchor_of(middle), 2 * plane.half_size.y)};
        }
    });
    return poses;
}

}  // namespace tw
