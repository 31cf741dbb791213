#include "core/foliage/stalk.h"

#include "core/base/trig.h"

namespace tw {
namespace {

constexpr int kMostOnSideShoot = 4;
constexpr int kCoilSegments = 48;

// No woody twig is much under 2 mm across.
float tip_radius(float foot_radius, float share) {
    constexpr float kThinnest = 0.0009F;
    return std::min(foot_radius, std::max(share * foot_radius, kThinnest));
}

class StalkGrower {
public:
    StalkGrower(const LayerSpec& layer, const Seat& seat)
        : layer_(layer),
          stalk_(layer.stalk),
          hinge_(seat.right()),
          arch_(stalk_.arch * kDegree *
                (seat.youth < 0 ? 1 : mix(kArchOfOldest, 0.F, seat.youth))) {
        // The stalks of a rosette rise together, and then part.
        constexpr float kTogether = 0.9F;
        lean_ = kTogether * seat.lean;
        add_stem({.key = seat.key, .parent = kNoStem, .span = stalk_.length},
                 {seat.foot, stalk_.thickness / 2, 0},
                 lean_ == 0 ? seat.along : rotation_about(hinge_, -lean_) * seat.along);
        for (std::uint32_t stem = 0; stem < grown.stems.size(); ++stem) add_side_shoots(stem);
    }

    Skeleton grown;

private:
    static constexpr float kArchOfOldest = 1.4F;  // In a rosette.

    // The radians through which it has turned by `t`, besides its arch. A coil tightens towards the
    // tip.
    float turn_at(float t) const {
        constexpr float kFrom = 0.55F;
        const float parted =
            stalk_.has_sheath ? smoothstep(0, 0.8F, t) : 1 - std::pow(1 - saturate(t), 3.F);
        return lean_ * parted -
               kTau * stalk_.coil * std::pow(std::max(t - kFrom, 0.F) / (1 - kFrom), 2.F);
    }

    int segments_of(const Stem& stem) const {
        constexpr std::array kOfTwig{6, 4, 2};  // By level.
        constexpr int kOfMidrib = 12;
        constexpr int kOfArch = 16;
        constexpr float kSmoothFrom = 0.06F;  // Its length times its arch, in metres and radians.
        if (stem.level > 0) return kOfTwig.at(stem.level);
        if (stalk_.coil > 0) return kCoilSegments;
        if (layer_.is_midrib) return kOfMidrib;
        return stalk_.kind == StalkKind::green &&
                       stalk_.length * (std::abs(stalk_.arch) * kDegree + lean_) > kSmoothFrom
                   ? kOfArch
                   : kOfTwig[0];
    }

    void add_stem(const Stem& stem, const Node& foot, Vec3 direction) {
        constexpr int kSmooth = 12;
        constexpr float kWander = 0.4F;  // Of the zigzag.
        const bool is_first = stem.level == 0;
        const int segments = segments_of(stem);
        const float step = stem.span / static_cast<float>(segments);
        const float zigzag = stalk_.zigzag * kDegree;
        std::array<Node, kCoilSegments + 1> nodes{foot};
        for (int node = 0; node < segments; ++node) {
            // A stalk is stiff at its foot, so most of its arch is near its tip.
            const float arch =
                arch_ * static_cast<float>(2 * node + 1) / static_cast<float>(segments * segments);
            const float t = static_cast<float>(node + 1) / static_cast<float>(segments);
            const float turn = turn_at(t) - turn_at(t - 1 / static_cast<float>(segments));
            direction = glm::normalize(rotation_about(is_first ? hinge_ : radial_of(direction, 0),
                                                      is_first ? arch + turn : arch / 2) *
                                           direction +
                                       kWander * zigzag *
                                           random_offset(derive(stem.key, SeatDraw::node, node)));
            // A green stalk has no nodes to turn at, and only wanders.
            const Vec3 kink =
                stalk_.kind == StalkKind::green && segments > kSmooth
                    ? Vec3(0)
                    : radial_of(direction, 0) * (zigzag * (node % 2 == 0 ? 0.5F : -0.5F));
            nodes.at(node + 1) = {nodes.at(node).position + glm::normalize(direction + kink) * step,
                                  mix(foot.radius, tip_radius(foot.radius, stalk_.tip), t),
                                  t * stem.span};
        }
        grown.add_stem(stem, std::span(nodes).first(segments + 1));
    }

    int side_shoots_of(const Stem& stem) const {
        if (stem.level == 0) return stalk_.side_shoots;
        if (stem.level > 1 || !stalk_.branches_twice) return 0;
        return std::min(static_cast<int>(static_cast<float>(stalk_.side_shoots + 1) * stem.span /
                                         stalk_.length),
                        kMostOnSideShoot);
    }

    void add_side_shoots(std::uint32_t index) {
        constexpr float kFirst = 0.14F;  // These three are shares of the parent's length.
        constexpr float kLast = 0.84F;
        constexpr float kLongest = 0.62F;
        constexpr float kShortening = 0.6F;  // From the parent's foot to its tip.
        constexpr float kAngle = 46 * kDegree;
        constexpr float kThinning = 0.7F;
        constexpr Vec3 kSpread{0.4F, 0.25F, 0.35F};  // Of its place, its angle and its length.
        const Stem parent = grown.stems[index];
        const int count = side_shoots_of(parent);
        const int together = std::min(count_at_a_node(layer_.branching), 2);
        const int nodes = (count + together - 1) / together;
        for (int side = 0; side < count; ++side) {
            const Key key = derive(parent.key, SeatDraw::side, side);
            const Vec3 chance = kSpread * random_offset(key);
            const int node = side / together;
            const float t = mix(kFirst, kLast,
                                (static_cast<float>(node) + 0.5F + (together == 1 ? chance.x : 0)) /
                                    static_cast<float>(nodes));
            const Node foot = node_along(grown.nodes_of(parent), t);
            const Vec3 along = direction_along(grown.nodes_of(parent), t);
            const Vec3 flat = radial_of(along, kPi * static_cast<float>(side + index));
            const Vec3 round = radial_of(
                along, azimuth_of(layer_.branching, side + static_cast<int>(index) * together));
            const float angle = kAngle * (1 + chance.y);
            add_stem({.key = key,
                      .parent = index,
                      .attachment = foot.arc,
                      .span = parent.span * kLongest * (1 - kShortening * t) * (1 + chance.z),
                      .level = static_cast<std::uint8_t>(parent.level + 1)},
                     {foot.position, kThinning * foot.radius, 0},
                     along * std::cos(angle) +
                         normalize_or(mix(round, flat, layer_.flatness), flat) * std::sin(angle));
        }
    }

    const LayerSpec& layer_;
    const Stalk& stalk_;
    Vec3 hinge_;
    float arch_;
    float lean_ = 0;
};

}  // namespace

Skeleton grow_stalk(const LayerSpec& layer, const Seat& seat) {
    if (layer.has_stalk()) return std::move(StalkGrower(layer, seat).grown);
    constexpr float kUnseen = 0.001F;
    Skeleton stub;
    stub.add_stem(
        {.key = seat.key, .parent = kNoStem, .span = kUnseen},
        std::array{Node{seat.foot - seat.along * kUnseen, 0, 0}, Node{seat.foot, 0, kUnseen}});
    return stub;
}

int most_stems_of(const Stalk& stalk) {
    return stalk.kind == StalkKind::none
               ? 1
               : 1 + stalk.side_shoots * (stalk.branches_twice ? 1 + kMostOnSideShoot : 1);
}

}  // namespace tw
