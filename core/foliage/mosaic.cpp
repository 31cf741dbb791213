#include "core/foliage/mosaic.h"

#include "core/foliage/seat.h"

namespace tw {
namespace {

constexpr std::size_t kRimPoints = 8;

// A fan of triangles about the middle of a blade, a little larger than any usual outline.
struct Disc {
    Vec3 middle;
    std::array<Vec3, kRimPoints> rim;
    Vec3 normal;
    float radius;
    Vec2 depths;  // The least and most of its points, along the normal.
};

// In the leaf's own axes, from its foot.
Disc disc_of(const OrganPose& leaf, const LeafLook& look) {
    constexpr std::array<Vec2, kRimPoints> kRim{{{0.5F, -0.02F},
                                                 {0.97F, 0.06F},
                                                 {1.02F, 0.48F},
                                                 {0.92F, 0.88F},
                                                 {0.5F, 1.02F},
                                                 {0.08F, 0.88F},
                                                 {-0.02F, 0.48F},
                                                 {0.03F, 0.06F}}};
    OrganPose card = as_card(leaf, look);
    card.foot = Vec3(0);
    card.along = {0, 0, 1};
    card.up = kUp;
    const auto at = [&](Vec2 own) {
        return point_on(card, {own.x, (look.stalk + own.y) / (1 + look.stalk)});
    };
    const BladePoint middle = at(Vec2(0.5F));
    Disc disc{middle.position, {}, middle.face, 0, Vec2(0)};
    for (std::size_t i = 0; i < kRimPoints; ++i) {
        const Vec3 offset = (disc.rim.at(i) = at(kRim.at(i)).position) - disc.middle;
        disc.radius = std::max(disc.radius, glm::length(offset));
        const float depth = glm::dot(offset, disc.normal);
        disc.depths = {std::min(disc.depths.x, depth), std::max(disc.depths.y, depth)};
    }
    return disc;
}

Disc placed(Disc disc, const OrganPose& leaf, float size = 1) {
    const glm::mat3 axes(glm::cross(leaf.up, leaf.along), leaf.up, leaf.along);
    disc.middle = leaf.foot + axes * disc.middle * size;
    disc.radius *= size;
    disc.depths *= size;
    disc.normal = axes * disc.normal;
    for (Vec3& point : disc.rim) point = leaf.foot + axes * point * size;
    return disc;
}

bool is_clear_of_slab(const Disc& disc, const Disc& slab, float clearance) {
    Vec2 span(glm::dot(disc.middle - slab.middle, slab.normal));
    for (const Vec3 point : disc.rim) {
        const float depth = glm::dot(point - slab.middle, slab.normal);
        span = {std::min(span.x, depth), std::max(span.y, depth)};
    }
    return span.x > slab.depths.y + clearance || span.y < slab.depths.x - clearance;
}

// Whether some of the disc lies over the other and some under it, or any lies on it.
bool passes_through(const Disc& disc, const Disc& other, float clearance) {
    for (std::size_t i = 0; i < kRimPoints; ++i) {
        const Vec3 a = other.rim.at(i) - other.middle;
        const Vec3 b = other.rim.at((i + 1) % kRimPoints) - other.middle;
        const Vec3 normal = glm::cross(a, b);
        const float area = glm::dot(normal, normal) + 1e-30F;
        const Vec3 to_a = glm::cross(b, normal) / area;
        const Vec3 to_b = glm::cross(normal, a) / area;
        const Vec3 up = normal / std::sqrt(area);
        const auto local = [&](Vec3 point) {
            return Vec3(glm::dot(point - other.middle, to_a), glm::dot(point - other.middle, to_b),
                        glm::dot(point - other.middle, up));
        };
        const auto is_over = [](Vec3 own) {
            return own.x >= 0 && own.y >= 0 && own.x + own.y <= 1;
        };
        const auto crosses = [&](Vec3 from, Vec3 to) {
            return from.z * to.z < 0 && is_over(mix(from, to, from.z / (from.z - to.z)));
        };
        const Vec3 middle = local(disc.middle);
        Vec3 before = local(disc.rim.back());
        for (const Vec3 point : disc.rim) {
            const Vec3 own = local(point);
            if (crosses(before, own) || crosses(middle, own) ||
                (std::abs(own.z) < clearance && is_over(own)))
                return true;
            before = own;
        }
    }
    return false;
}

// The shade that they cast on each other is that of discs under a light from above.
float crowding_of(const Disc& first, const Disc& second, float shyness) {
    constexpr float kCostOfCut = 10;
    constexpr float kClearance = 0.07F;  // In its radii.
    const Vec3 apart = first.middle - second.middle;
    const float reach = first.radius + second.radius;
    if (glm::dot(apart, apart) > square(reach)) return 0;
    const float clearance = kClearance * first.radius;
    const bool cuts =
        !is_clear_of_slab(first, second, clearance) &&
        !is_clear_of_slab(second, first, clearance) &&
        (passes_through(first, second, clearance) || passes_through(second, first, clearance));
    return (cuts ? kCostOfCut : 0) +
           shyness * square(saturate(1 - std::hypot(apart.x, apart.z) / (0.7F * reach)));
}

Box room_of(std::span<const OrganPose> leaves, const LeafLook& look) {
    Box room;
    for (const OrganPose& leaf : leaves) {
        for (int point = 0; point < 15; ++point)
            room.add(
                point_on(as_card(leaf, look), Vec2(glm::ivec2(point % 3, point / 3)) / Vec2(2, 4))
                    .position);
    }
    return room;
}

// A shoot is fitted to a crown or an obstacle by that box.
float cost_outside(const Disc& disc, const Box& room) {
    constexpr float kForEachRadius = 8;
    float furthest = 0;
    for (const Vec3 point : disc.rim)
        furthest =
            std::max(furthest, glm::distance(point, glm::clamp(point, room.lower, room.upper)));
    return kForEachRadius * furthest / (disc.radius + 1e-9F);
}

// It swings to the side and nods at its foot, and rolls about its stalk.
OrganPose turned(OrganPose leaf, Vec3 angles) {
    const Quat turn = glm::angleAxis(angles.x, leaf.up) *
                      glm::angleAxis(angles.y, glm::cross(leaf.up, leaf.along)) *
                      glm::angleAxis(angles.z, leaf.along);
    leaf.along = turn * leaf.along;
    leaf.up = turn * leaf.up;
    return leaf;
}

class Mosaic {
public:
    Mosaic(const LayerSpec& layer, std::span<OrganPose> leaves, const Box& room)
        : shyness_(layer.place.seek_light),
          leaves_(leaves),
          grown_(leaves.begin(), leaves.end()),
          room_(room) {
        for (const OrganPose& leaf : grown_) shapes_.push_back(disc_of(leaf, layer.look));
    }

    // In the first round it meets only the leaves before it.
    void settle(std::size_t index, int round) {
        constexpr int kLeastTries = 5;
        constexpr int kMostTries = 48;
        constexpr int kFirstShrinking = 2;  // The round from which a crowded leaf stays smaller.
        constexpr float kSmallest = 0.65F;
        constexpr Vec3 kFreedom(2, 0.95F, 0.7F);    // In radians, at the last try.
        constexpr Vec3 kEffort(0.25F, 0.9F, 0.7F);  // The cost of a radian, squared.
        constexpr float kContent = 5;               // A cost that means that it cuts nothing.
        if (round == 0) discs_.push_back(placed(shapes_[index], leaves_[index]));
        float least = with_crowding(0, discs_[index], index, kHuge);
        for (int attempt = 0;
             attempt < kMostTries && (least > kContent || (round == 0 && attempt < kLeastTries));
             ++attempt) {
            const float boldness = std::sqrt(static_cast<float>(attempt + 2) / (kMostTries + 1));
            const Vec3 angles = kFreedom * boldness *
                                random_offset(derive(grown_[index].key, SeatDraw::side,
                                                     round * kMostTries + attempt));
            const float size = round < kFirstShrinking ? 1 : mix(1.F, kSmallest, boldness);
            OrganPose leaf = turned(grown_[index], angles);
            leaf.length *= size;
            leaf.width *= size;
            const Disc disc = placed(shapes_[index], leaf, size);
            const float effort = glm::dot(kEffort, angles * angles) + kContent * (1 - size);
            const float cost =
                with_crowding(effort + cost_outside(disc, room_), disc, index, least);
            if (cost >= least) continue;
            least = cost;
            leaves_[index] = leaf;
            discs_[index] = disc;
        }
    }

private:
    // It gives up once the cost is past `most`.
    float with_crowding(float cost, const Disc& disc, std::size_t index, float most) const {
        constexpr std::size_t kNeighbourhood = 128;  // Only leaves so near in their order can meet.
        for (std::size_t other = index - std::min(index, kNeighbourhood);
             other < std::min(discs_.size(), index + kNeighbourhood) && cost < most; ++other)
            cost += other == index ? 0 : crowding_of(disc, discs_[other], shyness_);
        return cost;
    }

    float shyness_;
    std::span<OrganPose> leaves_;
    std::vector<OrganPose> grown_;
    Box room_;
    std::vector<Disc> shapes_;
    std::vector<Disc> discs_;
};

}  // namespace

Box turn_into_mosaic(const LayerSpec& layer, std::span<OrganPose> leaves) {
    constexpr int kRounds = 4;
    constexpr float kWidthSpread = 0.1F;
    constexpr std::size_t kMostLeaves = 2048;
    if (layer.organ.kind != OrganKind::leaf || !layer.is_outlined() || layer.has_stalk() ||
        is_head(layer.place.arrangement) || leaves.size() > kMostLeaves)
        return {};
    const Box room = room_of(leaves, layer.look);
    for (OrganPose& leaf : leaves)
        leaf.width *= 1 + kWidthSpread * signed_field(derive(leaf.key, SeatDraw::variant), 0);
    Mosaic mosaic(layer, leaves, room);
    for (int round = 0; round < kRounds; ++round) {
        for (std::size_t index = 0; index < leaves.size(); ++index) mosaic.settle(index, round);
    }
    return room;
}

}  // namespace tw
