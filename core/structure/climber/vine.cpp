#include "core/structure/climber/vine.h"

#include <map>

#include "core/base/limits.h"
#include "core/document/wood.h"

namespace tw {
namespace {

// Saved plants depend on these numbers.
enum class ClimbDraw : std::uint8_t { step = 1, bud = 2, light = 3, fate = 4, pace = 5 };

// What each kind of grip does. Each chance is for one metre.
struct Manner {
    float lets_go;
    float lets_go_at_edge;  // In place of that, on a ridge or an overhang.
    float buds_in_air;      // The share of its buds that set out away from the surface.
    float twining;          // In radians, from the line of a thin support.
    float searching;        // How much a free shoot rises before its weight tells.
};
constexpr std::array<Manner, 3> kManners{
    {{0.04F, 4, 0.012F, 0, 0.05F}, {0.45F, 0.6F, 0.6F, 0.58F, 0.085F}, {1.8F, 5, 0.7F, 0, 0.16F}}};

struct Tip {
    std::uint32_t shoot;
    Walker walker;
    Vec3 course = kUp;  // Where it has been going of late.
    Vec3 light = kUp;   // Towards the sky that it has seen, and shorter the less that was.
    float drift = 0;
    float pace = 1;
    float crowding = 0;
    float in_air = 0;  // How far it has gone since it last had a hold.
    int order = 0;
    int waits = 0;  // The rounds that it takes to grow as far as it was trained.
    bool has_hold = true;
    bool has_arrived = false;  // Where it was invited to.
};

struct SleepingBud {
    Tip from;
    std::uint32_t node;
    int tries = 0;
};

Vec3 any_offset(Key draws) {
    return {signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)};
}

class VineSimulation {
public:
    VineSimulation(const Climber& climber, std::span<const VineFoot> feet, const VineSite& site)
        : climber_(climber),
          manner_(kManners.at(static_cast<std::size_t>(climber.grip))),
          feet_(feet),
          site_(site),
          set_(site.surfaces),
          territory_(site, climber.spacing),
          step_(std::clamp(climber.spacing / 2, 0.02F, manner_.twining > 0 ? 0.055F : 0.09F)) {}

    Result<std::vector<VineShoot>> run() {
        const int rounds = std::max(round_at(climber_.age), 1);
        for (; round_ < rounds; ++round_) {
            for (std::uint32_t foot = 0; foot < feet_.size(); ++foot) {
                if (round_at(feet_[foot].planted) == round_) sow(foot);
            }
            if (auto due = buds_.extract(round_)) {
                for (const SleepingBud& bud : due.mapped()) wake(bud);
            }
            std::size_t living = 0;
            for (Tip& tip : tips_) {
                if (advance(tip)) tips_[living++] = tip;
            }
            tips_.resize(living);
            if (Result<> fits = check_limit(kVineLimit, nodes_); !fits) return fits.error();
        }
        return std::move(shoots_);
    }

private:
    static constexpr float kClearance = 0.012F;  // In metres, before its own radius.

    int round_at(float age) const { return static_cast<int>(age * climber_.yearly / step_); }
    float now() const { return static_cast<float>(round_) * step_ / climber_.yearly; }
    bool happens(float chance_a_metre, float draw) const { return draw < chance_a_metre * step_; }
    // With nothing to climb, it covers the ground.
    bool is_on_its_way(const Tip& tip) const {
        return tip.walker.is_on_meadow && !set_.bodies.empty();
    }

    void sow(std::uint32_t index) {
        const VineFoot& foot = feet_[index];
        const Vec3 normal =
            set_.nearest(foot.position, step_).value_or(Contact{.normal = kUp}).normal;
        const Vec3 way = normalize_or(any_offset(foot.key) * Vec3(1, 0, 1), {1, 0, 0});
        Tip tip{static_cast<std::uint32_t>(shoots_.size()),
                {foot.position + (foot.hangs > 0 ? Vec3(0) : normal * kClearance),
                 foot.hangs > 0 ? -kUp : way, normal, foot.hangs == 0}};
        tip.has_hold = foot.hangs == 0;
        tip.pace = mix(0.8F, 1.F, unit_field(foot.key, 3));
        shoots_.push_back({foot.key, kNoStem, 0, index, {{foot.position, Vec3(0), now()}}});
        shoots_.back().only_hangs = foot.hangs > 0;
        const float length = foot.guide.empty() ? 0 : foot.guide.back().arc;
        for (int step = 1; static_cast<float>(step) * step_ < length; ++step) {
            const float arc = static_cast<float>(step) * step_;
            const Vec3 place = node_at(foot.guide, arc).position;
            const std::optional<Contact> under = set_.nearest(place, step_);
            tip.walker = {place, tip.course = direction_at(foot.guide, arc),
                          under ? under->normal : kUp};
            tip.has_hold = under.has_value();
            tip.waits = step;
            record(tip, true);
        }
        tips_.push_back(tip);
    }

    // A trained stem is tied where it has no hold of its own.
    void record(Tip& tip, bool is_held) {
        constexpr float kBudsASpacing = 1.1F;
        constexpr float kLongestSleep = 2.2F;  // In the metres that a leader grows meanwhile.
        VineShoot& shoot = shoots_[tip.shoot];
        const Vec3 place = tip.walker.position;
        // It reaches its support under the soil.
        shoot.nodes.push_back({place,
                               (is_on_its_way(tip) ? -2.F
                                : tip.has_hold     ? 1.F
                                                   : 0.F) *
                                   tip.walker.normal,
                               now()});
        ++nodes_;
        if (is_held) shoot.held = shoot.nodes.size();
        const bool is_crowded = territory_.take(place, tip.shoot);
        tip.crowding = is_crowded ? tip.crowding + step_ / climber_.spacing : 0.6F * tip.crowding;
        const Key draws = derive(shoot.key, ClimbDraw::bud, shoot.nodes.size());
        const VineFoot& foot = feet_[shoot.foot];
        if (is_on_its_way(tip) || foot.hangs > 0 ||
            !happens(foot.branching * kBudsASpacing / climber_.spacing, unit_field(draws, 0)) ||
            (tip.order == 0 && climber_.bare > 0 && place.y < foot.position.y + climber_.bare &&
             static_cast<float>(shoot.nodes.size()) * step_ < 2 * climber_.bare))
            return;
        const float sleep = climber_.spacing + kLongestSleep * square(unit_field(draws, 1));
        buds_[round_ + 1 + tip.waits + static_cast<int>(sleep / step_)].push_back(
            {tip, static_cast<std::uint32_t>(shoot.nodes.size() - 1)});
    }

    // It opens if there is room beside it, and otherwise tries its other side later.
    void wake(const SleepingBud& bud) {
        constexpr int kMostOrders = 100;
        constexpr float kSlowest = 0.2F;
        constexpr float kRunners = 0.05F;  // The share of buds that race ahead of the rest.
        constexpr float kRoom = 1.1F;      // In spacings.
        const VineShoot& parent = shoots_[bud.from.shoot];
        const Key key = derive(derive(parent.key, ClimbDraw::fate, bud.node), 0, bud.tries);
        Tip tip = bud.from;
        Walker& walker = tip.walker;
        const float side = (derive(parent.key, 0, bud.node) + bud.tries) % 2 == 0 ? 1 : -1;
        const float angle = side * mix(0.5F, 1.25F, (climber_.spread + unit_field(key, 0)) / 2);
        // A stem that was trained through the air may be upright, and then a turn about kUp is
        // none.
        const Vec3 axis = tip.has_hold ? walker.normal
                          : tip.waits > 0
                              ? glm::angleAxis(kTau * unit_field(key, 1), walker.heading) *
                                    perpendicular(walker.heading)
                              : kUp;
        walker.heading = glm::angleAxis(angle, axis) * walker.heading;
        if (tip.has_hold && unit_field(key, 1) < manner_.buds_in_air) {
            walker.heading = glm::normalize(walker.heading + 0.5F * walker.normal);
            tip.has_hold = false;
        }
        const Vec3 beside = walker.position + walker.heading * (kRoom * climber_.spacing);
        if (bud.node >= parent.held || territory_.is_taken(beside) ||
            !territory_.welcomes(beside)) {
            if (bud.tries == 0)
                buds_[round_ + 1 + static_cast<int>(unit_field(key, 2) / step_)].push_back(
                    {bud.from, bud.node, 1});
            return;
        }
        if (++tip.order > kMostOrders) return;
        tip.course = walker.heading;
        tip.pace = std::max(
            tip.pace * mix(mix(0.45F, 0.75F, climber_.spread), 1.F, unit_field(key, 3)), kSlowest);
        if (unit_field(derive(key, ClimbDraw::pace), 0) < kRunners) tip.pace = 1;
        tip.crowding = tip.in_air = 0;
        tip.waits = 0;
        const VineNode start = parent.nodes[bud.node];
        const std::uint32_t foot = parent.foot;
        tip.shoot = shoots_.size();
        shoots_.push_back({key, bud.from.shoot, bud.node, foot, {start}});
        tips_.push_back(tip);
    }

    // One ray every few steps, so that over many it learns where the sky is.
    void look_for_light(Tip& tip, Key draws) const {
        constexpr float kShareOfSteps = 0.25F;
        constexpr float kMemory = 0.7F;
        constexpr float kSight = 3;
        if (unit_field(draws, 3) > kShareOfSteps) return;
        const Vec3 way = glm::normalize(any_offset(draws) + 1.1F * kUp);
        tip.light = kMemory * tip.light + (set_.first_hit(tip.walker.position, way, kSight)
                                               ? Vec3(0)
                                               : way * (2 * (1 - kMemory)));
    }

    // All that draws it one way, whether it has a hold or not.
    Vec3 pull_on(Tip& tip, std::uint32_t foot) const {
        constexpr float kOfForce = 2.6F;  // These two are in radians a metre.
        constexpr float kOfInvitation = 7;
        const Vec3 place = tip.walker.position;
        Vec3 pull = site_.around.force_at(place, tip.order) *
                    (site_.around.feet.empty() ? 0 : 2 * kOfForce);
        if (tip.order > 0 || tip.has_arrived) return pull;
        if (const std::optional<Vec3> goal = territory_.invitation(place, foot)) {
            tip.has_arrived = glm::distance(*goal, place) < 2 * climber_.spacing;
            pull += kOfInvitation * normalize_or(*goal - place, kUp);
        }
        return pull;
    }

    // Whether the surface falls away on both sides, as that of a post or a beam does.
    bool is_on_thin_support(const Tip& tip) const {
        constexpr float kThickest = 0.3F;
        const Vec3 side =
            normalize_or(glm::cross(tip.walker.normal, tip.course), tip.walker.heading) * kThickest;
        return !set_.nearest(tip.walker.position + side, kThickest / 4) &&
               !set_.nearest(tip.walker.position - side, kThickest / 4);
    }

    // For a first stem that is on a doorstep or a terrace. Otherwise it is zero.
    Vec3 way_to_wall(const Tip& tip) const {
        constexpr float kLevel = 0.7F;
        constexpr float kHighestStep = 0.6F;  // In metres.
        constexpr int kWays = 8;
        const Walker& walker = tip.walker;
        if (tip.order > 0 || walker.normal.y < kLevel ||
            walker.position.y > feet_[shoots_[tip.shoot].foot].position.y + kHighestStep)
            return Vec3(0);
        Contact best{.normal = Vec3(0), .distance = 4};
        for (int way = 0; way < kWays; ++way)
            best =
                set_.first_hit(walker.position + kUp * kHighestStep,
                               bearing_of(360.F * static_cast<float>(way) / kWays), best.distance)
                    .value_or(best);
        return -best.normal;
    }

    void steer_on_surface(Tip& tip, Vec3 pull, Key draws) const {
        constexpr Vec2 kToLight(3.6F, 0.45F);  // In radians a metre, with no spread and with all.
        constexpr float kWander = 9;
        constexpr float kToRoom = 2.2F;
        constexpr float kToSupport = 14;
        Walker& walker = tip.walker;
        const auto flat = [&](Vec3 way) {
            return way - walker.normal * glm::dot(way, walker.normal);
        };
        const Vec3 side = glm::cross(walker.normal, walker.heading);
        tip.drift = 0.7F * tip.drift + 0.55F * signed_field(draws, 0);
        const auto is_taken = [&](float aside) {
            return territory_.is_taken(walker.position +
                                       (walker.heading + side * aside) * climber_.spacing)
                       ? 1.F
                       : 0.F;
        };
        pull += side * (kWander * climber_.wander * tip.drift +
                        kToRoom * (is_taken(-0.8F) - is_taken(0.8F)));
        pull +=
            tip.light * mix(kToLight.x, kToLight.y,
                            tip.order == 0 ? 0.75F * climber_.spread : std::sqrt(climber_.spread));
        // On the ground a seedling makes for what is dark and upright.
        if (const auto near = is_on_its_way(tip)
                                  ? set_.nearest(walker.position + kUp * (2 * step_), kHuge)
                                  : std::nullopt)
            pull -= near->normal * kToSupport;
        else
            pull += way_to_wall(tip) * kToSupport;
        Vec3 wanted = walker.heading + pull * step_;
        tip.course =
            normalize_or(tip.course + (1.3F * walker.heading + pull) * step_, walker.heading);
        if (manner_.twining > 0 && !walker.is_on_meadow && is_on_thin_support(tip))
            wanted =
                glm::angleAxis(manner_.twining * (1 + tip.drift), walker.normal) * flat(tip.course);
        walker.heading = normalize_or(flat(wanted), walker.heading);
    }

    void steer_in_air(Tip& tip, Vec3 pull, Key draws) const {
        constexpr float kWeight = 3.2F;
        constexpr float kToSupport = 5;
        Walker& walker = tip.walker;
        constexpr float kOfLeader = 0.25F;  // It will thicken, and must not be left as a hoop.
        const float out = tip.in_air / climber_.span;
        const float searching = manner_.searching * (tip.order <= 1 ? kOfLeader : 1);
        pull += any_offset(draws) * (5 * climber_.wander) +
                kUp * ((10 * searching - kWeight * std::min(out * out, 2.F)) / climber_.span);
        // It feels for a support ahead, while it can still hold itself out.
        if (const auto near =
                out < 1.2F ? set_.nearest(walker.position + walker.heading * (0.6F * climber_.span),
                                          0.45F * climber_.span)
                           : std::nullopt)
            pull += normalize_or(near->point - walker.position, Vec3(0)) *
                    (kToSupport * std::min(2 * out, 1.F));
        tip.course = walker.heading = normalize_or(walker.heading + pull * step_, -kUp);
    }

    // A step may be barred, or rise too high. It then turns aside, and is the weaker for it.
    bool is_turned_back(Tip& tip, const Walker& next, Key draws) const {
        const bool is_high = next.position.y > feet_[shoots_[tip.shoot].foot].ceiling;
        if (!is_high && !territory_.bars(next.position)) return false;
        const float side = shoots_[tip.shoot].key % 2 == 0 ? 1 : -1;
        tip.course = tip.walker.heading = glm::angleAxis(side * (0.4F + unit_field(draws, 2)),
                                                         tip.has_hold ? tip.walker.normal : kUp) *
                                          tip.walker.heading;
        tip.crowding += is_high ? 5 : 1;
        return true;
    }

    // Whether it has come back on itself, as it does at the end of a bar or in a crevice.
    bool is_knotting(std::span<const VineNode> nodes) const {
        constexpr float kLeastHeadway = 0.3F;
        return std::ranges::any_of(std::array<std::size_t, 3>{3, 6, 10}, [&](std::size_t back) {
            return nodes.size() > back + 1 &&
                   glm::distance(nodes.back().position, nodes[nodes.size() - 1 - back].position) <
                       kLeastHeadway * step_ * static_cast<float>(back);
        });
    }

    // Returns whether it lives on.
    bool advance(Tip& tip) {
        constexpr float kPatience = 1.7F;  // The spacings that it will go among other shoots.
        constexpr float kPatienceOfFirst = 25;
        constexpr float kTooDark = 0.12F;
        constexpr float kOverhang = -0.35F;
        const Key key = shoots_[tip.shoot].key;
        const VineFoot& foot = feet_[shoots_[tip.shoot].foot];
        const Key draws = derive(key, ClimbDraw::step, round_);
        tip.waits = std::max(tip.waits - 1, 0);
        if (tip.waits > 0 || unit_field(draws, 3) > tip.pace) return true;
        look_for_light(tip, derive(draws, ClimbDraw::light));
        const Vec3 pull = pull_on(tip, shoots_[tip.shoot].foot);
        tip.has_hold ? steer_on_surface(tip, pull, draws) : steer_in_air(tip, pull, draws);

        Walker next = tip.walker;
        const bool catches = tip.has_hold || (tip.in_air > 2.5F * step_ && foot.hangs == 0);
        const bool has_hold =
            set_.walk(next, step_, kClearance, catches ? 1.1F * step_ : kClearance / 2);
        // One that only hangs can take no new hold.
        constexpr float kLongestGrasp = 2.2F;  // In spans.
        if (has_hold && tip.order > 0 && tip.in_air > kLongestGrasp * climber_.span) return false;
        // Nor does one that has fallen from its support take root.
        if (has_hold && next.is_on_meadow && tip.in_air > climber_.span) return false;
        if (is_turned_back(tip, next, draws))
            return tip.crowding < (tip.order == 0 ? kPatienceOfFirst : kPatience);
        const bool is_at_edge =
            next.normal.y < kOverhang || (tip.walker.normal.y > 0.7F && next.normal.y < 0.5F);
        const float chance = is_at_edge ? manner_.lets_go_at_edge : manner_.lets_go;
        tip.walker = next;
        tip.has_hold = has_hold;
        tip.in_air = has_hold ? 0 : tip.in_air + step_;
        record(tip, has_hold);
        const bool knots = is_knotting(shoots_[tip.shoot].nodes);
        if (knots) tip.crowding += kPatienceOfFirst / 3;
        if (has_hold && !next.is_on_meadow &&
            (knots || (tip.order > 0 && happens(chance, unit_field(draws, 1))))) {
            tip.walker.heading = glm::normalize(next.heading + 0.7F * next.normal);
            tip.has_hold = false;
        }

        if (foot.hangs > 0) return tip.in_air < foot.hangs && !has_hold;
        const float longest = longest_in_air(climber_, key, 1);
        if (tip.order == 0)
            return tip.in_air < longest + 2 * climber_.span && tip.crowding < kPatienceOfFirst;
        if (glm::length(tip.light) < kTooDark || !territory_.welcomes(next.position))
            tip.crowding += 1;
        return tip.in_air < longest && tip.crowding < kPatience && !is_on_its_way(tip);
    }

    const Climber& climber_;
    Manner manner_;
    std::span<const VineFoot> feet_;
    const VineSite& site_;
    const Surfaces& set_;
    Territory territory_;
    float step_;
    int round_ = 0;
    std::size_t nodes_ = 0;
    std::vector<VineShoot> shoots_;
    std::vector<Tip> tips_;
    std::map<int, std::vector<SleepingBud>> buds_;  // By the round in which they wake.
};

}  // namespace

float longest_in_air(const Climber& climber, Key shoot, float hanging) {
    constexpr float kLongestFall = 2.6F;  // In metres.
    return 0.8F * climber.span + kLongestFall * hanging * square(unit_field(shoot, 0));
}

Result<std::vector<VineShoot>> grow_vine(const Climber& climber, std::span<const VineFoot> feet,
                                         const VineSite& site) {
    return VineSimulation(climber, feet, site).run();
}

}  // namespace tw
