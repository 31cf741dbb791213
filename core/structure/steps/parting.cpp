#include "core/structure/steps/parting.h"

#include <utility>
#include "core/structure/steps/shifting.h"

namespace tw {
namespace {

struct Capsule {
    Vec3 from;
    Vec3 to;
    float radius;
};

// How far along each their lines come nearest (Ericson 2005, 5.1.9).
Vec2 nearest_shares(const Capsule& one, const Capsule& other) {
    const Vec3 u = one.to - one.from;
    const Vec3 v = other.to - other.from;
    const Vec3 w = one.from - other.from;
    const float uu = glm::dot(u, u) + 1e-20F;
    const float vv = glm::dot(v, v) + 1e-20F;
    const float uv = glm::dot(u, v);
    const float s = saturate((uv * glm::dot(v, w) - vv * glm::dot(u, w)) /
                             std::max(uu * vv - uv * uv, 1e-6F * uu * vv + 1e-30F));
    const float t = saturate((uv * s + glm::dot(v, w)) / vv);
    return {saturate((uv * t - glm::dot(u, w)) / uu), t};
}

// The pieces of the limbs that have their places, in a grid.
class Thicket {
public:
    explicit Thicket(const Box& bounds)
        : box_(bounds.grown(1e-4F)), heads_(std::size_t{kSide} * kSide * kSide, -1) {}

    // Limbs that are thick beside the crown all touch, and the work would grow as their square.
    bool is_exhausted() const {
        constexpr std::size_t kMostSteps = 400'000;
        return steps_ > kMostSteps;
    }
    void add(const Capsule& piece) {
        for_each_cell(piece, [&](std::size_t cell) {
            entries_.push_back(
                {piece, std::exchange(heads_[cell], static_cast<int>(entries_.size()))});
        });
    }
    // The same one may come more than once.
    template <class Visit>
    void for_each_near(const Capsule& piece, Visit visit) {
        const Box own = bounds_of(piece);
        for_each_cell(piece, [&](std::size_t cell) {
            for (int entry = heads_[cell]; entry >= 0; entry = entries_[entry].next, ++steps_) {
                if (own.overlaps(bounds_of(entries_[entry].piece))) visit(entries_[entry].piece);
            }
        });
    }

private:
    static constexpr int kSide = 20;
    struct Entry {
        Capsule piece;
        int next;
    };

    static Box bounds_of(const Capsule& piece) {
        return Box{glm::min(piece.from, piece.to), glm::max(piece.from, piece.to)}.grown(
            1.2F * piece.radius);
    }
    template <class Visit>
    void for_each_cell(const Capsule& piece, Visit visit) {
        if (is_exhausted()) return;
        const auto cell_of = [&](Vec3 point) {
            return glm::ivec3(
                glm::clamp((point - box_.lower) / box_.size() * float{kSide}, 0.F, kSide - 0.5F));
        };
        const glm::ivec3 low = cell_of(bounds_of(piece).lower);
        const glm::ivec3 high = cell_of(bounds_of(piece).upper);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x, ++steps_) visit(x + kSide * (y + kSide * z));
            }
        }
    }

    Box box_;
    std::vector<int> heads_;
    std::vector<Entry> entries_;
    std::size_t steps_ = 0;
};

// The thickest first, but none before its parent.
std::vector<std::uint32_t> limbs_in_order(const Skeleton& tree) {
    constexpr std::size_t kMostLimbs = 1000;
    std::vector<float> radii(tree.stems.size());
    std::vector<std::uint32_t> order;
    for (std::uint32_t index = 0; index < radii.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const float bearer = stem.parent == kNoStem ? kHuge : radii[stem.parent];
        if (bearer == 0) continue;
        const float radius = std::min(tree.nodes[stem.first_node].radius, bearer);
        if (radius < kLeastPartedRadius * tree.scale) continue;
        radii[index] = radius;
        order.push_back(index);
    }
    std::ranges::sort(order, {},
                      [&](std::uint32_t index) { return std::pair(-radii[index], index); });
    order.resize(std::min(order.size(), kMostLimbs));
    return order;
}

Capsule piece_of(std::span<const Node> nodes, std::span<const Vec3> shifts, std::size_t first) {
    return {nodes[first].position + shifts[first], nodes[first + 1].position + shifts[first + 1],
            (nodes[first].radius + nodes[first + 1].radius) / 2};
}

// Returns whether any piece had to move.
bool turn_aside(std::span<const Node> nodes, Thicket& thicket, std::span<Vec3> shifts) {
    constexpr float kClearance = 1.15F;  // In their joint radii.
    constexpr float kFeather = 0.5F;
    bool has_moved = false;
    for (std::size_t first = 0; first + 1 < nodes.size(); ++first) {
        const Capsule own = piece_of(nodes, shifts, first);
        Vec3 push(0);
        thicket.for_each_near(own, [&](const Capsule& other) {
            const Vec2 shares = nearest_shares(own, other);
            const Vec3 place = mix(own.from, own.to, shares.x);
            const Vec3 apart = place - mix(other.from, other.to, shares.y);
            const float radii = own.radius + other.radius;
            const float depth = kClearance * radii - glm::length(apart);
            if (glm::length(apart) > radii || depth < glm::length(push) ||
                glm::distance(place, nodes[0].position + shifts[0]) < kUnionLength * radii)
                return;
            // Its foot stays, so the far end of its first piece must go further.
            push = normalize_or(apart, perpendicular(normalize_or(own.to - own.from, kUp))) *
                   (depth / (first == 0 ? std::max(shares.x, 0.4F) : 1));
        });
        if (push == Vec3(0)) continue;
        has_moved = true;
        for (std::size_t i = std::max<std::size_t>(first, 2) - 1;
             i < std::min(first + 3, nodes.size()); ++i)
            shifts[i] += push * (i == first || i == first + 1 ? 1 : kFeather);
    }
    return has_moved;
}

}  // namespace

void keep_limbs_apart(Skeleton& tree) {
    constexpr int kMostRounds = 4;
    StemShifter shifter(tree);
    Thicket thicket(tree.bounds);
    bool has_moved = false;
    for (const std::uint32_t index : limbs_in_order(tree)) {
        const std::span<Vec3> shifts = shifter.shifts_of(index);
        std::span<const Node> nodes = tree.nodes_of(tree.stems[index]);
        while (nodes.size() > 2 &&
               nodes[nodes.size() - 2].radius < kLeastPartedRadius * tree.scale / 2)
            nodes = nodes.first(nodes.size() - 1);
        for (int round = 0; round < kMostRounds && turn_aside(nodes, thicket, shifts); ++round)
            has_moved = true;
        for (std::size_t first = 0; first + 1 < nodes.size(); ++first)
            thicket.add(piece_of(nodes, shifts, first));
    }
    if (has_moved) shifter.apply();
}

}  // namespace tw
