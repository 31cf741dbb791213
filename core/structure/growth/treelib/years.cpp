#include "core/structure/growth/treelib/years.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/structure/growth/light.h"
#include "core/structure/growth/rules.h"
#include "core/structure/growth/treelib/room.h"

namespace tw::growth {
namespace {

struct Proposal {
    Vec3 direction{0};
    float score = -kHuge;
};

class Years {
public:
    Years(const Growth& growth, int seed, const Environment& around)
        : growth_(growth),
          surroundings_(around, growth.habit.segment_length * growth.scale),
          room_(growth.clearance) {
        for (int level = 0; level < Growth::kLevelSets; ++level) {
            habits_[level] = growth.habit_at(level);
            most_branching_ = std::max(most_branching_, habits_[level].branching);
        }
        plant_.shoots.push_back({derive(0, Draw::seed, seed), Vec3(0), kUp, kNoJoint, 0, 0});
        plant_.branches.push_back({0, kNoJoint, Vec3(0), 0, 0, 0, kHuge});
        plant_.living = {0};
    }

    Result<const Plant*> grow(float age) {
        while (plant_.dates.back() < age) {
            plant_.dates.push_back(static_cast<float>(++plant_.years));
            survey();
            shed();
            const std::size_t living = plant_.living.size();
            for (const std::uint32_t branch : standing_) extend(branch);
            for (std::size_t i = 1; i < living && plant_.living.size() <= kShootLimit.most; ++i)
                sprout_from(plant_.living[i]);
            for (const Result<>& fits : {check_limit(kShootLimit, plant_.living.size()),
                                         check_limit(kLifeLimit, plant_.shoots.size())}) {
                if (!fits) return fits.error();
            }
        }
        return &plant_;
    }

private:
    const Habit& habit_at(int level) const {
        return habits_[std::min(level, Growth::kLevelSets - 1)];
    }
    float age_of(const Branch& branch) const {
        return static_cast<float>(plant_.years - branch.year);
    }
    bool is_leafy(const Shoot& shoot) const {
        return shoot.next == kNoJoint || plant_.years - shoot.year <= kLeafyYears;
    }

    float undergrowth() const {
        return undergrowth_height(growth_, plant_.shoots[plant_.branches[0].last].tip.y);
    }
    void measure_light(Shoot& shoot) const {
        shoot.light = canopy_.light_at(shoot.tip, plant_.undergrowth.back());
    }

    // Measures the light and the room that last year left. Bare wood, which is most of an old tree,
    // has its light measured only when that is needed.
    void survey() {
        room_.renew(plant_);
        std::erase_if(leafy_, [&](std::uint32_t index) {
            Shoot& shoot = plant_.shoots[index];
            if (is_leafy(shoot) && shoot.shed_in == kNever) return false;
            shoot.bare_from = plant_.years;
            return true;
        });
        foliage_.clear();
        for (const std::uint32_t index : leafy_) foliage_.push_back(plant_.shoots[index].tip);
        canopy_.measure(foliage_);
        plant_.undergrowth.push_back(undergrowth());
        for (const std::uint32_t index : standing_) plant_.branches[index].best_light = 0;
        for (const std::uint32_t index : leafy_) {
            Shoot& shoot = plant_.shoots[index];
            measure_light(shoot);
            float& best = plant_.branches[shoot.branch].best_light;
            best = std::max(best, shoot.light);
        }
        for (std::size_t place = standing_.size(); place-- > 1;) {
            const Branch& branch = plant_.branches[standing_[place]];
            float& best = plant_.branches[branch.parent].best_light;
            best = std::max(best, branch.best_light);
        }
    }

    // A branch goes after some lifetimes, or sooner if it is in the dark and past the least.
    void shed() {
        for (const std::uint32_t index : std::span(standing_).subspan(1)) {
            Branch& branch = plant_.branches[index];
            const bool is_low = branch.level == 1 && branch.root.y < growth_.clear_trunk;
            const bool starved = (is_low || branch.best_light < kTooDarkToLive) &&
                                 age_of(branch) > habit_at(branch.level).min_age;
            branch.is_shed = starved || age_of(branch) > kLifetimesStanding * branch.lifetime ||
                             plant_.branches[branch.parent].is_shed;
        }
        std::erase_if(standing_,
                      [&](std::uint32_t index) { return plant_.branches[index].is_shed; });
        std::erase_if(plant_.living, [&](std::uint32_t index) {
            Shoot& shoot = plant_.shoots[index];
            if (plant_.branches[shoot.branch].is_shed) shoot.shed_in = plant_.years;
            return shoot.shed_in != kNever;
        });
    }

    float length_of(const Shoot& from, int level, int limb_year, Key key) const {
        const auto years = static_cast<float>(plant_.years - limb_year);
        const float vigour = vigour_of(level, years, growth_.apical_control, from.light);
        const Habit& habit = habit_at(level);
        return vigour * habit.segment_length / growth_.habit.segment_length *
               length_variation(habit, signed_uniform(key, Draw::length));
    }

    // Keeps the better of `best` and a shoot in `direction`, if there is room for one.
    void propose(Proposal& best, const Shoot& from, Vec3 direction, float length,
                 float score) const {
        const Vec3 tip = from.tip + direction * length;
        if (tip.y < kLowest && direction.y < 0) return;
        score += canopy_.light_at(from.tip + direction * std::max(length, kLeastLookAhead),
                                  undergrowth());
        if (score > best.score && !surroundings_.blocks(from.tip, tip) &&
            !room_.is_taken(room_.path_of(from.tip, tip), from.branch,
                            plant_.branches[from.branch].parent))
            best = {direction, score};
    }

    std::uint32_t add_shoot(std::uint32_t parent, std::uint32_t branch, Key key, Vec3 direction,
                            float length) {
        const auto index = static_cast<std::uint32_t>(plant_.shoots.size());
        const Vec3 start = plant_.shoots[parent].tip;
        plant_.shoots.push_back(
            {key, start + direction * length, direction, parent, branch, plant_.years});
        plant_.living.push_back(index);
        leafy_.push_back(index);
        room_.take(room_.path_of(start, start + direction * length), branch);
        return index;
    }

    void extend(std::uint32_t index) {
        constexpr int kProposals = 3;
        const Branch branch = plant_.branches[index];
        const Shoot& from = plant_.shoots[branch.last];
        const bool trunk = branch.level == 0;
        if (age_of(branch) > branch.lifetime || (!trunk && from.light < kTooDarkToGrow)) return;
        const Habit& habit = habit_at(branch.level);
        const Key key = derive(from.key, Draw::shoot);
        const float length = length_of(from, branch.level, branch.limb_year, key);
        const Vec3 wanted = from.direction +
                            (trunk ? trunk_steering(growth_, habit)
                                   : branch_steering(habit, from.tip, branch.root)) +
                            surroundings_.light_at(from.tip).brighter *
                                (trunk ? kTrunkPhototropism : kBranchPhototropism);
        Proposal best;
        for (int attempt = 0; attempt < kProposals; ++attempt) {
            const Vec3 direction = normalize_or(
                wanted +
                    (trunk ? kTrunkWander : 1.F) * habit.variance *
                        scatter(derive(key, Draw::heading, attempt + kProposals * plant_.years)),
                kUp);
            // The trunk ignores collisions.
            if (trunk && attempt == 0) best.direction = direction;
            if (crowding(from, direction, habit) < kHuge) propose(best, from, direction, length, 0);
        }
        if (best.direction == Vec3(0)) return;
        const std::uint32_t shoot = add_shoot(branch.last, index, key, best.direction, length);
        plant_.shoots[branch.last].next = plant_.branches[index].last = shoot;
    }

    // Sprouts that have been shed still count, here and among a node's slots.
    float crowding(const Shoot& node, Vec3 direction, const Habit& habit) const {
        float penalty = 0;
        for (const std::uint32_t sibling :
             {node.next, node.sprouts[0], node.sprouts[1], node.sprouts[2]}) {
            if (sibling == kNoJoint) continue;
            const float angle = angle_between(direction, plant_.shoots[sibling].direction);
            const float own = crowding_penalty(habit, angle);
            if (own == kHuge) return kHuge;
            penalty += own;
        }
        return penalty;
    }

    Proposal best_sprout(const Shoot& node, const Habit& habit, Key key, float length,
                         Vec3 root) const {
        constexpr int kProposals = 5;
        const Vec3 x = perpendicular(node.direction);
        const Vec3 y = glm::cross(node.direction, x);
        const Vec3 pull = pull_on(habit, node.tip, root);
        Proposal best;
        for (int attempt = 0; attempt < kProposals; ++attempt) {
            const Key draws = derive(key, Draw::heading, attempt);
            const float stray = signed_field(draws, 0);
            const float angle =
                std::clamp(habit.ideal_deviation + stray * habit.deviation_tolerance, 0.F, kPi);
            const float azimuth = kTau * unit_field(draws, 1);
            const Vec3 direction =
                node.direction * std::cos(angle) +
                (x * std::cos(azimuth) + y * std::sin(azimuth)) * std::sin(angle);
            const float penalty = crowding(node, direction, habit);
            // A new limb points away from its own foot on the trunk.
            const float outward = root == node.tip ? habit.fleeting * std::sin(angle) : 0;
            if (penalty < kHuge)
                propose(best, node, direction, length,
                        glm::dot(direction, pull) + outward - kStrayPenalty * std::abs(stray) -
                            penalty);
        }
        return best;
    }

    void sprout_from(std::uint32_t index) {
        Shoot& node = plant_.shoots[index];
        const float youth = plant_.years - node.year <= kYearsOfYoungWood ? 1 : kOldWoodReadiness;
        const float draw = uniform(node.key, Draw::bud, plant_.years);
        // Most wood is too old to sprout, and is skipped before its branch is read.
        if (draw >= most_branching_ * youth * kMostReadiness) return;
        const Branch parent = plant_.branches[node.branch];
        const auto slot = static_cast<std::uint32_t>(std::ranges::count_if(
            node.sprouts, [](std::uint32_t sprout) { return sprout != kNoJoint; }));
        if (slot == kMostSprouts) return;
        const int level = parent.level + 1;
        const Habit& habit = habit_at(level);
        measure_light(node);
        if (draw >= habit.branching * youth * readiness_of(level, node.light, slot)) return;

        const Key key = derive(node.key, Draw::sprout, plant_.years);
        const int limb_year = level == 1 ? plant_.years : parent.limb_year;
        const float length = length_of(node, level, limb_year, key);
        const Vec3 root = level == 1 ? node.tip : parent.root;
        const Proposal best = best_sprout(node, habit, key, length, root);
        if (best.direction == Vec3(0)) return;
        const std::uint32_t parent_index = node.branch;  // A new shoot may move `node`.
        const std::uint32_t shoot =
            add_shoot(index, plant_.branches.size(), key, best.direction, length);
        plant_.shoots[index].sprouts[slot] = shoot;
        const float lifetime = mix(habit.min_age, std::max(habit.min_age, habit.max_age),
                                   uniform(key, Draw::lifetime));
        standing_.push_back(plant_.branches.size());
        plant_.branches.push_back(
            {shoot, parent_index, root, level, plant_.years, limb_year, lifetime});
    }

    const Growth& growth_;
    Surroundings surroundings_;
    std::array<Habit, Growth::kLevelSets> habits_;
    float most_branching_ = 0;
    Plant plant_;
    std::vector<std::uint32_t> standing_{0};  // The branches that have not been shed, in order.
    std::vector<std::uint32_t> leafy_;        // Shoots.
    Canopy canopy_{growth_, surroundings_};
    Room room_;
    std::vector<Vec3> foliage_;
};

}  // namespace

Grower grower_by_years(const Growth& growth, int seed, const Environment& around) {
    return std::bind_front(&Years::grow, std::make_shared<Years>(growth, seed, around));
}

}  // namespace tw::growth
