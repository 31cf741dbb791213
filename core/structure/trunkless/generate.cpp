#include "core/structure/trunkless/generate.h"

#include "core/base/limits.h"
#include "core/structure/node_leaves.h"

namespace tw {
namespace {

// Saved plants depend on these numbers.
enum class CaneDraw : std::uint8_t { cane = 1, branch = 2, node = 3, place = 4 };

// The sequence of van der Corput, which fills (0, 1) evenly however much of it is used. One more
// stem therefore moves no other.
float rank_in_sequence(int index) {
    float rank = 0;
    for (float digit = 0.5F; index > 0; index /= 2, digit /= 2)
        rank += digit * static_cast<float>(index % 2);
    return rank;
}

Vec2 on_circle(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

// Where a stem makes for, on the unit disc of the plant as it is seen from above.
struct Goal {
    Vec2 at;
    float reach;  // As a share of the way to the plant's outline.
    float room;   // The radius, on the disc, that its branches share.
};

class CaneGrower {
public:
    CaneGrower(const Trunkless& plant, Skeleton& out) : plant_(plant), out_(out) {}

    void add_main_stem(int index, Key plant_key) {
        constexpr float kStray = 0.5F;  // Of its room.
        const Key key = derive(plant_key, CaneDraw::cane, index);
        const bool is_offset = plant_.habit == GrowthHabit::rosette && index > 0;
        const float room = 1 / std::sqrt(static_cast<float>(plant_.stems));
        const float rank = rank_in_sequence(index);
        const float out_by =
            is_offset || plant_.habit == GrowthHabit::mat ? mix(1.F, 0.6F, rank) : std::sqrt(rank);
        const float chance = unit_field(key, 0);
        const Goal goal{
            on_circle(kTau * unit_field(plant_key, 0) + kGoldenAngle * static_cast<float>(index) +
                      kStray * room * signed_field(key, 1)) *
                out_by,
            1 - plant_.unevenness * (index == 0 && !plant_.can_fork() ? 0
                                     : is_offset                      ? mix(0.5F, 1.F, chance)
                                                                      : chance),
            room};
        const Vec2 foot = goal.at * (plant_.foot / 2);
        const float vigour = is_offset ? goal.reach : std::sqrt(goal.reach);
        add_stem({.key = key, .parent = kNoStem},
                 {{foot.x, 0, foot.y}, plant_.thickness / 2 * vigour, 0}, Vec3(0), goal);
    }

private:
    int levels() const { return plant_.can_fork() && plant_.forks > 0 ? plant_.orders : 0; }

    Vec3 tip_of(const Goal& goal, int level) const {
        constexpr float kRunner = 0.12F;  // Of the mat's height, as is the next.
        constexpr float kLowerAtEdge = 0.55F;
        const float radius = plant_.spread * plant_.height / 2;
        const float out_by = glm::dot(goal.at, goal.at);
        Vec2 flat = goal.at * (plant_.foot / 2 + radius * goal.reach);
        float height = goal.reach;
        if (plant_.habit == GrowthHabit::mat)
            height *= level < levels() ? kRunner : 1 - kLowerAtEdge * std::min(out_by, 1.F);
        if (plant_.habit == GrowthHabit::canes) {
            // Equal areas of the disc are equal areas of the dome.
            constexpr float kLowest = 0.06F;
            constexpr float kFullness = 0.65F;  // At 1 it would be half an ellipsoid.
            const float fan = plant_.fan * kDegree;
            const float drop = 1 - std::cos(fan);
            const float cosine = std::max(1 - out_by * drop, kLowest);
            flat *= std::sqrt(drop * (1 + cosine)) / std::sin(fan);
            height *= std::pow(cosine, kFullness);
        }
        return {flat.x, plant_.height * height, flat.y};
    }

    // The middle point of a quadratic Bézier curve.
    Vec3 control_of(Vec3 from, Vec3 to, Vec3 leaves_along) const {
        constexpr float kCarriesOn = 0.12F;  // Of its length, along its parent.
        constexpr float kOvershoot = 0.35F;
        const float arch = plant_.arch;
        const Vec3 corner = arch > 0 ? Vec3(from.x, std::max(to.y, from.y), from.z)
                                     : Vec3(to.x, std::min(to.y, from.y), to.z);
        const float run = glm::length((to - from) * Vec3(1, 0, 1));
        const float bow =
            plant_.habit == GrowthHabit::mat ? 0 : kOvershoot * square(std::max(arch, 0.F));
        return mix((from + to) / 2.F, corner, std::abs(arch)) + kUp * (bow * run) +
               leaves_along * (kCarriesOn * glm::distance(from, to));
    }

    void add_stem(Stem stem, const Node& foot, Vec3 leaves_along, const Goal& goal) {
        constexpr std::array kSegments{10, 6, 4, 3, 2};  // By level.
        constexpr float kKink = 0.3F;                    // Of a segment.
        constexpr float kShortest = 1e-3F;
        const Vec3 from = foot.position;
        const Vec3 to = tip_of(goal, stem.level) + kUp * kShortest;
        // The bark of a stub that is shorter than it is thick would fold in any bend or taper.
        const int segments =
            glm::distance(from, to) < 2 * foot.radius ? 1 : kSegments.at(stem.level);
        const Vec3 control = control_of(from, to, leaves_along);
        const float kink = kKink * plant_.kinks * glm::distance(from, to) /
                           static_cast<float>(segments) * (segments > 1 ? 1.F : 0.F);
        const float tip = plant_.thickness / 2 * (1 - plant_.taper);
        std::array<Node, kSegments[0] + 1> nodes{foot};
        for (int node = 1; node <= segments; ++node) {
            const float t = static_cast<float>(node) / static_cast<float>(segments);
            const Key draws = derive(stem.key, CaneDraw::node, node);
            Vec3 place =
                mix(mix(from, control, t), mix(control, to, t), t) +
                Vec3(signed_field(draws, 0), signed_field(draws, 1) / 2, signed_field(draws, 2)) *
                    kink;
            place.y = std::abs(place.y);
            const Node& last = nodes.at(node - 1);
            nodes.at(node) = {
                place,
                mix(foot.radius,
                    stem.level == 0 ? foot.radius * (1 - plant_.taper) : std::min(tip, foot.radius),
                    t),
                last.arc + glm::distance(place, last.position)};
        }
        if (segments == 1) nodes[1].radius = foot.radius;
        stem.span = nodes.at(segments).arc;
        const std::span<const Node> line = std::span(nodes).first(segments + 1);
        const std::uint32_t index = out_.add_stem(stem, line);
        for (int fork = 0; stem.level < levels() && fork < plant_.forks; ++fork)
            add_branch(index, line, goal, fork);
    }

    void add_branch(std::uint32_t parent, std::span<const Node> line, const Goal& shared,
                    int fork) {
        constexpr float kFirst = 0.2F;  // These two are shares of the parent's length.
        constexpr float kLast = 0.8F;
        constexpr float kThinning = 0.72F;
        constexpr float kPastTheDisc = 1.06F;
        const Stem host = out_.stems[parent];
        const Key key = derive(host.key, CaneDraw::branch, fork);
        const Key draws = derive(key, CaneDraw::place);
        const auto forks = static_cast<float>(plant_.forks);
        const float rank = (static_cast<float>(fork) + unit_field(draws, 0)) / forks;
        // There is more ground to cover towards the edge of a mat.
        const bool is_runner = plant_.habit == GrowthHabit::mat && host.level == 0;
        const float t = is_runner ? mix(plant_.bare, 1.F, std::sqrt(rank))
                                  : mix(host.level == 0 ? plant_.bare : kFirst, kLast, rank);
        const Node foot = node_at(line, t * host.span);
        // A mat's branches rise beside their own feet, and a shrub's beside their parent's tip.
        const Vec2 middle = plant_.habit == GrowthHabit::mat
                                ? Vec2(foot.position.x, foot.position.z) /
                                      (plant_.foot / 2 + plant_.spread * plant_.height / 2 + 1e-6F)
                                : shared.at;
        const Vec2 at = middle + on_circle(kTau * unit_field(host.key, 3) +
                                           kGoldenAngle * static_cast<float>(fork)) *
                                     (shared.room * mix(1.25F, 0.6F, rank));
        const Goal goal{
            at / std::max(glm::length(at) / kPastTheDisc, 1.F),
            std::min(shared.reach * (1 + plant_.unevenness / 2 * signed_field(draws, 1)), 1.F),
            shared.room * 1.15F / std::sqrt(forks + 1)};
        add_stem({.key = key,
                  .parent = parent,
                  .attachment = foot.arc,
                  .level = static_cast<std::uint8_t>(host.level + 1)},
                 {foot.position, kThinning * foot.radius, 0}, direction_at(line, foot.arc), goal);
    }

    const Trunkless& plant_;
    Skeleton& out_;
};

}  // namespace

Result<> generate_trunkless(const Document& document, const Environment& around, Skeleton& out) {
    constexpr float kLeastScale = 0.5F;  // Its leaves may be far larger than its stems.
    const Trunkless& plant = document.trunkless;
    std::size_t stems = 0;
    for (int level = 0; level <= (plant.can_fork() ? plant.orders : 0); ++level)
        stems = stems * plant.forks + plant.stems;
    if (Result<> fits = check_limit(kStemLimit, stems); !fits) return fits;
    out.start_from({});
    CaneGrower grower(plant, out);
    for (int index = 0; index < plant.stems; ++index)
        grower.add_main_stem(index, derive(static_cast<Key>(document.seed), 0));
    out.scale = std::max({out.bounds.upper.y, out.bounds.radius(), kLeastScale});
    if (document.has_plain_leaves()) add_leaves_at_nodes(around.set, out);
    return {};
}

}  // namespace tw
