#include "core/generators/growth/flushes.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/generators/growth/life.h"
#include "core/generators/growth/rules.h"
#include "core/generators/growth/space.h"

// Shoots compete for light, and wood that costs more than its leaves earn is shed, after Pałubicki
// et al. (2009) and Takenaka (1994). Saved trees depend on every number here.
namespace tw::growth {
namespace {

enum class Role : std::uint8_t { trunk, leader, branch, spur, hanging, sprout };

// What a species keeps of a branch, beside the plant's own record.
struct Axis {
    Role role;
    float share;  // Its parent holds it to this much of its own growth since they parted.
    float reach;  // How far out in the crown's room it may go.
    float start;  // The parent's length at that place.
    float leader_dies = kHuge;
    float length = 0;
    bool is_growing = true;
};

// And of a shoot.
struct Tally {
    float arc = 0;
    float earned = 0;       // The light on all that it bears,
    float upkeep = 0;       // and the length of that.
    std::uint8_t buds = 0;  // Those that have opened.
    bool is_on_trunk = false;
    bool is_dead = false;
};

// A shoot that may be grown, if there is still room for it.
struct Trial {
    Key key;
    Vec3 direction;
    float length;
    Room::Path path;
};

// And the branch that it would begin.
struct Bud {
    std::uint32_t node;
    int level;
    Axis axis;
    Trial shoot;
};
using Buds = std::vector<Bud>;

constexpr float kLeafyLength = 2.6F * kFlush;  // From the tip of a branch.
constexpr float kBuddingLength = 4.5F * kFlush;

class Flushes {
public:
    Flushes(const Growth& growth, int seed, const Environment& around)
        : growth_(growth),
          form_(growth.architecture),
          key_(derive(0, Draw::seed, seed)),
          surroundings_(around, growth.habit.segment_length * growth.scale),
          room_(growth.clearance),
          crown_(growth, key_, 0) {
        for (int level = 0; level < Growth::kLevelSets; ++level)
            habits_[level] = growth.habit_at(level);
        plant_.shoots.push_back({key_, Vec3(0), kUp, kNoJoint, 0, 0});
        plant_.living = {0};
        // Growing these would copy them, and untouched pages cost nothing.
        constexpr std::size_t kUsualShoots = 1U << 19U;
        plant_.shoots.reserve(kUsualShoots);
        plant_.branches.reserve(kUsualShoots / 2);
        axes_.reserve(kUsualShoots / 2);
        tallies_.reserve(kUsualShoots);
        tallies_.emplace_back();
    }

    Result<const Plant*> grow(float age) {
        while (plant_.dates.back() < age) {
            ++plant_.years;
            plant_.dates.push_back(end_of_flush(growth_, plant_.dates.back()));
            crown_ = CrownRoom(growth_, key_, now());
            survey();
            shed();
            room_.renew(plant_);
            const std::size_t living = plant_.living.size();
            const std::size_t growing = growing_.size();
            if (plant_.years == 1) germinate();
            for (std::size_t i = 0; i < growing; ++i) extend(growing_[i]);
            open_buds(living);
            for (const Result<>& fits : {check_limit(kShootLimit, plant_.living.size()),
                                         check_limit(kLifeLimit, plant_.shoots.size())}) {
                if (!fits) return fits.error();
            }
        }
        return &plant_;
    }

private:
    float now() const { return plant_.dates.back(); }
    const Habit& habit_at(int level) const {
        return habits_[std::min(level, Growth::kLevelSets - 1)];
    }
    float from_tip(std::uint32_t shoot) const {
        return axes_[plant_.shoots[shoot].branch].length - tallies_[shoot].arc;
    }
    bool is_leafy(std::uint32_t shoot) const {
        const Axis& axis = axes_[plant_.shoots[shoot].branch];
        return axis.role == Role::hanging || (axis.is_growing && from_tip(shoot) < kLeafyLength);
    }

    void survey() {
        const std::span<const std::uint32_t> living = std::span(plant_.living).subspan(1);
        foliage_.clear();
        for (const std::uint32_t index : living) {
            Shoot& shoot = plant_.shoots[index];
            if (shoot.bare_from == kNever && !is_leafy(index)) shoot.bare_from = plant_.years;
            if (shoot.bare_from == kNever) foliage_.push_back(shoot.tip);
        }
        canopy_.measure(foliage_);
        plant_.undergrowth.push_back(crown_.base);
        for_each_chunk(living.size(), surroundings_.is_open() ? 4096 : living.size() + 1,
                       [&](Chunk chunk) {
                           for (const std::uint32_t index :
                                living.subspan(chunk.begin, chunk.end - chunk.begin)) {
                               Shoot& shoot = plant_.shoots[index];
                               shoot.light = canopy_.light_at(shoot.tip, crown_.base);
                               tallies_[index].earned = shoot.bare_from == kNever ? shoot.light : 0;
                               tallies_[index].upkeep = 1;
                           }
                       });
        for (std::size_t place = living.size(); place-- > 0;) {
            const Tally& own = tallies_[living[place]];
            Tally& parent = tallies_[plant_.shoots[living[place]].parent];
            parent.earned += own.earned;
            parent.upkeep += own.upkeep;
        }
    }

    // A young tree has limbs all up its trunk, and loses those between its tiers as it matures.
    bool is_between_tiers(std::uint32_t node, Key limb) const {
        const Shoot& shoot = plant_.shoots[node];
        return form_.whorl > 1 && shoot.year % form_.tier != 0 && tallies_[node].is_on_trunk &&
               growth_.maturity_at(now()) > mix(0.5F, 1.F, uniform(limb, Draw::fate, 1));
    }

    bool starves(std::uint32_t index) const {
        constexpr float kLeastReturn = 0.2F;
        constexpr int kFlushesOfGrace = 3;
        const Shoot& shoot = plant_.shoots[index];
        const Branch& branch = plant_.branches[shoot.branch];
        const Role role = axes_[shoot.branch].role;
        const int age = plant_.years - shoot.year;
        if (role == Role::trunk || shoot.parent == 0 || age < kFlushesOfGrace) return false;
        if (role == Role::sprout) return plant_.years - branch.year > 4 * kFlushesOfGrace;
        // What hangs is fed from above, and goes as a whole.
        if (role == Role::hanging) return branch.first == index && shoot.light < kLeastReturn;
        const bool is_on_bole =
            branch.first == index && branch.level == 1 &&
            (branch.root.y < crown_.bole || is_between_tiers(shoot.parent, shoot.key));
        // A large limb has reserves to live on, and a spur needs little.
        const float upkeep = tallies_[index].upkeep;
        const float thrift = role == Role::spur ? 2
                             : upkeep <= 128    ? 1
                                                : 1 + 0.2F * (std::log2(upkeep) - 7);
        return is_on_bole || tallies_[index].earned * thrift < kLeastReturn * upkeep;
    }

    void shed() {
        for (const std::uint32_t index : std::span(plant_.living).subspan(1)) {
            Shoot& shoot = plant_.shoots[index];
            Shoot& parent = plant_.shoots[shoot.parent];
            if (!tallies_[shoot.parent].is_dead && !starves(index)) continue;
            tallies_[index].is_dead = true;
            shoot.shed_in = plant_.years;
            axes_[shoot.branch].is_growing = false;
            if (plant_.branches[shoot.branch].first == index)
                plant_.branches[shoot.branch].is_shed = true;
            if (parent.next == index) parent.next = kNoJoint;
        }
        std::erase_if(plant_.living, [&](std::uint32_t index) { return tallies_[index].is_dead; });
        std::erase_if(growing_, [&](std::uint32_t index) { return !axes_[index].is_growing; });
    }

    Trial trial_from(std::uint32_t node, Key key, Vec3 direction, float length) const {
        const Vec3 start = plant_.shoots[node].tip;
        return {key, direction, length, room_.path_of(start, start + direction * length)};
    }

    void add_shoot(std::uint32_t parent, std::uint32_t branch, const Trial& shoot) {
        const auto index = static_cast<std::uint32_t>(plant_.shoots.size());
        if (plant_.branches[branch].first != index) plant_.shoots[parent].next = index;
        plant_.shoots.push_back({shoot.key,
                                 plant_.shoots[parent].tip + shoot.direction * shoot.length,
                                 shoot.direction, parent, branch, plant_.years});
        tallies_.push_back({.arc = axes_[branch].length += shoot.length,
                            .is_on_trunk = axes_[branch].role == Role::trunk});
        plant_.living.push_back(plant_.branches[branch].last = index);
        room_.take(shoot.path, branch);
    }

    float next_death(int level, Key key) const {
        const Habit& habit = habit_at(std::max(level, 1));
        return now() + mix(habit.min_age, std::max(habit.min_age, habit.max_age),
                           uniform(key, Draw::lifetime));
    }

    void add_branch(std::uint32_t from, int level, Axis axis, const Trial& first) {
        const auto shoot = static_cast<std::uint32_t>(plant_.shoots.size());
        const auto index = static_cast<std::uint32_t>(axes_.size());
        const std::uint32_t parent = from == 0 ? kNoJoint : plant_.shoots[from].branch;
        const bool is_limb = parent == kNoJoint || plant_.branches[parent].level == 0;
        axis.start = tallies_[from].arc;
        axis.leader_dies = next_death(level, first.key);
        axes_.push_back(axis);
        if (axis.role != Role::spur) growing_.push_back(index);
        plant_.branches.push_back({shoot, shoot, parent,
                                   is_limb ? plant_.shoots[from].tip : plant_.branches[parent].root,
                                   level, plant_.years, plant_.years, kHuge});
        add_shoot(from, index, first);
    }

    void germinate() {
        for (int stem = 0; stem < form_.stems; ++stem) {
            const Key key = derive(key_, Draw::sprout, stem);
            const float lean = form_.stems == 1 ? 0 : mix(0.25F, 0.7F, unit_field(key, 0));
            const Vec3 way = tilted(
                kUp, lean, kTau * unit_field(key_, 0) + kGoldenAngle * static_cast<float>(stem));
            add_branch(0, 0, {form_.stems == 1 ? Role::trunk : Role::leader, kHuge, 1},
                       trial_from(0, key, way, kFlush));
        }
    }

    // An azimuth of 0 or pi is level.
    static Vec3 tilted(Vec3 direction, float angle, float azimuth) {
        const Vec3 side = normalize_or(glm::cross(kUp, direction), {1, 0, 0});
        return direction * std::cos(angle) +
               (side * std::cos(azimuth) + glm::cross(direction, side) * std::sin(azimuth)) *
                   std::sin(angle);
    }

    float vigour(int level, Key key) const {
        return kFlush * habit_at(level).segment_length / growth_.habit.segment_length *
               (1 + 0.25F * signed_uniform(key, Draw::length));
    }

    bool has_room(const Shoot& from, const Trial& shoot) const {
        const Vec3 tip = from.tip + shoot.direction * shoot.length;
        return (tip.y > kLowest || shoot.direction.y > 0) && !surroundings_.blocks(from.tip, tip) &&
               !room_.is_taken(shoot.path, from.branch, plant_.branches[from.branch].parent);
    }

    // A branch is free of its parent once that has died or fallen into shade.
    bool is_held_back(std::uint32_t index) const {
        const Axis& axis = axes_[index];
        const Branch& branch = plant_.branches[index];
        if (axis.role == Role::sprout || axis.role == Role::hanging)
            return axis.length > axis.share;
        if (axis.role != Role::branch || !axes_[branch.parent].is_growing) return false;
        const float parents_light = plant_.shoots[plant_.branches[branch.parent].last].light;
        return parents_light > 0.45F * plant_.shoots[branch.last].light &&
               axis.length > axis.share * (axes_[branch.parent].length - axis.start);
    }

    Vec3 to_brighter(Vec3 point) const {
        Vec3 slope(0);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 step(0);
            step[axis] = kLeastLookAhead;
            slope[axis] = canopy_.grid().at(point + step) - canopy_.grid().at(point - step);
        }
        return slope;
    }

    Vec3 heading_of(std::uint32_t index) const {
        const Branch& branch = plant_.branches[index];
        const Shoot& from = plant_.shoots[branch.last];
        const Habit& habit = habit_at(branch.level);
        const Vec3 brighter = surroundings_.light_at(from.tip).brighter;
        const Role role = axes_[index].role;
        if (role == Role::trunk)
            return from.direction + trunk_steering(growth_, habit) + brighter * kTrunkPhototropism;
        if (role == Role::hanging) return from.direction - 2.5F * kUp;
        Vec3 pull =
            0.5F * branch_steering(habit, from.tip, branch.root) + brighter * kBranchPhototropism;
        if (role == Role::leader) pull += 0.12F * growth_.apical_control * kUp;
        const float level = role == Role::leader ? 0 : form_.flatness;
        pull += 0.45F * (1 - growth_.apical_control) * to_brighter(from.tip) *
                Vec3(1, 0.4F * (1 - level), 1);
        pull.y -= 0.25F * level * from.direction.y;
        return from.direction + pull;
    }

    // One side shoot takes over from a leading shoot that has died, or several do.
    Vec3 replace_leader(std::uint32_t index, Key key, Vec3 heading) {
        const Branch branch = plant_.branches[index];
        Axis& axis = axes_[index];
        const Key draws = derive(key, Draw::fate);
        const bool is_trunk = axis.role == Role::trunk;
        if (is_trunk) axis.role = Role::leader;
        axis.leader_dies = next_death(branch.level, key);
        const Axis rival{axis.role, axis.role == Role::leader ? kHuge : std::max(axis.share, 1.F),
                         axis.reach};
        const int rivals = is_trunk ? 1 + round_to_int(3 * form_.forking)
                           : unit_field(draws, 0) < form_.forking ? 1
                                                                  : 0;
        const float angle =
            habit_at(branch.level + 1).ideal_deviation * mix(0.35F, 0.7F, unit_field(draws, 1));
        const float level = branch.level > 0 ? form_.flatness : 0;
        const float azimuth =
            kPi * (static_cast<float>(draws % 2) + (1 - level) * signed_field(draws, 2) / 2);
        for (int place = 1; place <= rivals; ++place) {
            const Key own = derive(draws, Draw::sprout, place);
            const Vec3 way =
                tilted(heading, angle * mix(0.8F, 1.4F, unit_field(own, 0)),
                       azimuth + kTau * static_cast<float>(place) / static_cast<float>(rivals + 1));
            add_branch(branch.last, branch.level, rival,
                       trial_from(branch.last, own, way, vigour(branch.level, own)));
        }
        return tilted(heading, is_trunk ? 0.45F * angle : 0.85F * angle, azimuth);
    }

    void extend(std::uint32_t index) {
        constexpr int kAttempts = 3;
        if (is_held_back(index)) return;
        const Branch branch = plant_.branches[index];
        const Axis axis = axes_[index];
        const Shoot from = plant_.shoots[branch.last];
        const Key key = derive(from.key, Draw::shoot);
        const bool is_trunk = axis.role == Role::trunk;
        const bool is_long = axis.role <= Role::branch;
        if (axis.role == Role::branch && from.light < 1.5F * kTooDarkToGrow) return;
        float length = vigour(branch.level, key) * (axis.role == Role::leader ? 1.15F : 1);
        if (is_trunk) length = std::min(1.3F * length, crown_.height - from.tip.y);
        if (length < 0.3F * kFlush && is_trunk) return;
        const Vec3 heading = heading_of(index);
        const float wander =
            habit_at(branch.level).variance * (is_long && !is_trunk ? 0.7F : 0.35F);
        const Vec3 sway(1, branch.level > 0 ? 1 - 0.7F * form_.flatness : 1, 1);
        for (int attempt = 0; attempt < kAttempts; ++attempt) {
            const Vec3 way = normalize_or(
                heading +
                    wander * sway *
                        scatter(derive(key, Draw::heading, attempt + kAttempts * plant_.years)),
                kUp);
            Trial shoot = trial_from(branch.last, key, way, length);
            room_.expect(shoot.path);
            const bool may_reach =
                !is_long || is_trunk || crown_.holds(from.tip + way * (0.7F * length), axis.reach);
            if (!is_trunk && !has_room(from, shoot)) continue;
            if (!may_reach) return;
            if (axis.role == Role::hanging && from.tip.y < 0.6F * crown_.base + length) return;
            const bool dies = is_trunk
                                  ? from.tip.y > mix(form_.fork_at, std::max(form_.fork_at, 0.7F),
                                                     form_.crowding) *
                                                     growth_.years_to_mature() &&
                                        form_.fork_at < 1
                                  : is_long && now() > axis.leader_dies;
            if (dies) shoot = trial_from(branch.last, key, replace_leader(index, key, way), length);
            add_shoot(branch.last, index, shoot);
            return;
        }
    }

    Axis kind_of_branch(std::uint32_t parent, Key key) const {
        const int level = plant_.branches[parent].level + 1;
        const Key draws = derive(key, Draw::fate);
        if (level > 1 && unit_field(draws, 0) < 0.55F * form_.weeping)
            return {Role::hanging,
                    form_.weeping * crown_.height * mix(0.1F, 0.55F, unit_field(draws, 1))};
        if (level > 1 && unit_field(draws, 2) < form_.spurs) return {Role::spur};
        const float lot = unit_field(draws, 1);
        const float share = level == 1 ? mix(mix(0.5F, 1.5F, lot), 1.F, growth_.apical_control)
                                       : mix(mix(0.45F, 1.15F, lot), mix(0.35F, 0.55F, lot),
                                             growth_.apical_control);
        const float reach =
            level == 1 ? 1 + form_.irregularity * 0.2F * (signed_field(draws, 3) - 0.3F)
                       : axes_[parent].reach *
                             (1 + form_.irregularity * 0.07F * (signed_field(draws, 3) - 0.5F));
        return {Role::branch, share, reach};
    }

    void wake_bud(std::uint32_t index, Key key, float azimuth, Buds& awake) const {
        const Shoot& node = plant_.shoots[index];
        const int level = plant_.branches[node.branch].level + 1;
        const Habit& habit = habit_at(level);
        const Key draws = derive(key, Draw::heading);
        // Two draws favour the ideal angle.
        const float angle = std::clamp(
            habit.ideal_deviation +
                habit.deviation_tolerance * (signed_field(draws, 0) + signed_field(draws, 1)) / 2,
            0.F, kPi);
        if (crowding_penalty(habit, angle) > 3 * unit_field(draws, 2)) return;
        const Vec3 way = tilted(node.direction, angle, azimuth);
        const Axis axis = kind_of_branch(node.branch, key);
        const float length = vigour(level, key) * (axis.role == Role::spur ? 0.35F : 0.8F);
        if (level == 1 ||
            crown_.holds(node.tip + way * (length / 2), 1.05F * axes_[node.branch].reach))
            awake.push_back({index, level, axis, trial_from(index, key, way, length)});
    }

    void wake_whorl(std::uint32_t index, Buds& awake) {
        const Shoot& node = plant_.shoots[index];
        if (std::exchange(tallies_[index].buds, 1) > 0) return;
        for (int place = 0; place < form_.whorl; ++place) {
            const Key key = derive(node.key, Draw::sprout, place);
            if (uniform(key, Draw::bud) <
                    1.6F * habit_at(1).branching * (node.year % form_.tier == 0 ? 1 : 0.7F) &&
                !is_between_tiers(index, key))
                wake_bud(index, key,
                         kGoldenAngle * static_cast<float>(node.year) +
                             kTau * (static_cast<float>(place) + 0.25F * signed_field(key, 1)) /
                                 static_cast<float>(form_.whorl),
                         awake);
        }
    }

    void wake_old_wood(std::uint32_t index, Buds& awake) const {
        if (tallies_[index].upkeep < 60) return;
        const Shoot& node = plant_.shoots[index];
        const Key key = derive(derive(node.key, Draw::bud), Draw::sprout, plant_.years);
        if (unit_field(key, 0) >= 0.1F * form_.sprouts) return;
        const Vec3 way = tilted(node.direction, 1.2F, kTau * unit_field(key, 1));
        // It must first clear the wood that it grows from.
        const float clear = trunk_radius(growth_, now()) / growth_.habit.segment_length *
                            std::sqrt(tallies_[index].upkeep / tallies_[1].upkeep);
        awake.push_back({index,
                         2,
                         {Role::sprout, clear + kFlush * mix(0.6F, 2.2F, unit_field(key, 2))},
                         trial_from(index, key, way, clear + 0.6F * kFlush)});
    }

    // It changes nothing but the node's own tally.
    void wake_buds(std::uint32_t index, Buds& awake) {
        constexpr int kBudsANode = 2;
        const Axis& axis = axes_[plant_.shoots[index].branch];
        if (axis.role > Role::branch) return;
        if (from_tip(index) > kBuddingLength || !axis.is_growing) {
            wake_old_wood(index, awake);
        } else if (axis.role == Role::trunk && form_.whorl > 1) {
            wake_whorl(index, awake);
        } else if (plant_.shoots[index].next != kNoJoint && tallies_[index].buds < kBudsANode) {
            const Shoot& node = plant_.shoots[index];
            const int level = plant_.branches[node.branch].level + 1;
            for (int bud = tallies_[index].buds; bud < kBudsANode; ++bud) {
                const Key key = derive(node.key, Draw::sprout, bud + kBudsANode * plant_.years);
                if (uniform(key, Draw::bud) >= 1.3F * habit_at(level).branching * node.light)
                    return;
                // Flat sprays take the sides in turn, and other shoots a spiral.
                const float side = kPi * static_cast<float>(node.year + bud);
                wake_bud(
                    index, key,
                    side + (level == 1 ? 1 : 1 - form_.flatness) * kPi * signed_field(node.key, 1),
                    awake);
                ++tallies_[index].buds;
            }
        }
    }

    // Of so many of the living shoots. Buds wake side by side, but must take their room in turn.
    void open_buds(std::size_t living) {
        constexpr std::size_t kNodesAChunk = 512;
        constexpr std::size_t kAhead = 4;
        const std::size_t chunks = chunk_count(living - 1, kNodesAChunk);
        awake_.resize(std::max(awake_.size(), chunks));
        for_each_chunk(living - 1, kNodesAChunk, [&](Chunk chunk) {
            awake_[chunk.index].clear();
            for (std::size_t place = chunk.begin; place < chunk.end; ++place)
                wake_buds(plant_.living[place + 1], awake_[chunk.index]);
        });
        for (const Buds& buds : std::span(awake_).first(chunks)) {
            for (std::size_t i = 0; i < buds.size() && plant_.living.size() <= kShootLimit.most;
                 ++i) {
                room_.expect(buds[std::min(i + kAhead, buds.size() - 1)].shoot.path);
                const Bud& bud = buds[i];
                if (bud.axis.role == Role::sprout || has_room(plant_.shoots[bud.node], bud.shoot))
                    add_branch(bud.node, bud.level, bud.axis, bud.shoot);
            }
        }
    }

    const Growth& growth_;
    const Architecture& form_;
    Key key_;
    Surroundings surroundings_;
    Room room_;
    CrownRoom crown_;
    std::array<Habit, Growth::kLevelSets> habits_;
    Plant plant_;
    std::vector<Axis> axes_;      // By branch.
    std::vector<Tally> tallies_;  // By shoot.
    std::vector<std::uint32_t> growing_;
    Canopy canopy_{growth_, surroundings_};
    std::vector<Vec3> foliage_;
    std::vector<Buds> awake_;
};

}  // namespace

Grower grower_by_flushes(const Growth& growth, int seed, const Environment& around) {
    return std::bind_front(&Flushes::grow, std::make_shared<Flushes>(growth, seed, around));
}

}  // namespace tw::growth
