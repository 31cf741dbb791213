#include "core/structure/vigour/buds.h"

#include "core/structure/growth/rules.h"
#include "core/structure/vigour/survey.h"

namespace tw::vigour {
namespace {

constexpr float kDormantFlushes = 3;

std::uint8_t next_order(int order) {
    return static_cast<std::uint8_t>(std::min(order + 1, 250));
}

// Two draws favour the ideal angle. Nothing, if it would be too close to its parent.
std::optional<float> angle_of_bud(const Habit& habit, Key draws) {
    const float angle = std::clamp(
        habit.ideal_deviation +
            habit.deviation_tolerance * (signed_field(draws, 0) + signed_field(draws, 1)) / 2,
        0.F, kPi);
    if (growth::crowding_penalty(habit, angle) >
        growth::kMostCrowdingPenalty * unit_field(draws, 2))
        return {};
    return angle;
}

void add_side_bud(NewBuds& out, const Bud& apex, Key key, float azimuth, float share = 1) {
    constexpr float kOfJuvenile = 0.2F;
    constexpr float kOfVigour = 0.73F;  // Until growth is next shared out.
    out.push_back({.key = key,
                   .heading = apex.heading,
                   .node = apex.node,
                   .reach = share * apex.reach,
                   .light = apex.light,
                   .vigour = kOfVigour * apex.vigour,
                   .rubbed = apex.rubbed,
                   .off_axis = apex.off_axis,
                   .juvenile = kOfJuvenile * apex.juvenile,
                   .left = kDormantFlushes,
                   .azimuth = azimuth,
                   .order = next_order(apex.order),
                   .is_on_sprout = apex.is_sprout,
                   .is_unaimed = true});
}

// The limbs between two tiers stay short.
void add_whorl(const Stand& stand, const Bud& apex, NewBuds& out) {
    constexpr float kBetweenTiers = 0.5F;
    const bool is_tier = stand.flush % stand.form.tier == 0;
    const int count = is_tier ? stand.form.whorl : 1;
    for (int place = 0; place < count; ++place) {
        const Key key = derive(apex.key, Draw::bud, place);
        add_side_bud(out, apex, key,
                     apex.azimuth + kTau *
                                        (static_cast<float>(place) + 0.25F * signed_field(key, 1)) /
                                        static_cast<float>(count),
                     is_tier ? 1 : kBetweenTiers);
    }
}

void add_relay(const Stand& stand, const Bud& apex, int place, float angle, float azimuth,
               NewBuds& out) {
    Bud bud = apex;
    bud.key = derive(apex.key, Draw::relay, place);
    bud.heading = growth::tilted(apex.heading, angle, azimuth);
    bud.reach *=
        1 - 0.1F * stand.form.irregularity * unit_field(bud.key, 0) * (place > 1 ? 1 : 0.2F);
    bud.order = std::max<std::uint8_t>(apex.order, 1);
    bud.role = Role::branch;
    bud.left = kDormantFlushes;
    bud.is_first = bud.is_relay = true;
    bud.is_dead = false;
    out.push_back(bud);
}

}  // namespace

void germinate(Stand& stand, std::uint8_t trunk) {
    const Key tree = derive(stand.key, Draw::tree, trunk);
    const auto foot = static_cast<std::uint32_t>(stand.wood.size());
    stand.wood.push_back({.tip = stand.trunks[trunk].foot,
                          .parent = kNoJoint,
                          .key = tree,
                          .born = stand.start,
                          .trunk = trunk,
                          .order = 0});
    const int stems = stand.form.stems;
    for (int stem = 0; stem < stems; ++stem) {
        const Key key = derive(tree, Draw::sprout, stem);
        const float lean = stems == 1 ? 0 : mix(0.25F, 0.7F, unit_field(key, 0));
        stand.buds.push_back(
            {.key = key,
             .heading = growth::tilted(
                 kUp, lean, kTau * unit_field(tree, 0) + kGoldenAngle * static_cast<float>(stem)),
             .node = foot,
             .left = kDormantFlushes,
             .azimuth = kTau * unit_field(key, 1),
             .role = stems == 1 ? Role::leader : Role::branch,
             .is_open = true,
             .is_relay = true});
    }
}

void add_side_buds(const Stand& stand, Bud& apex, float strength, NewBuds& out) {
    constexpr float kSecondBud = 0.5F;
    // What hangs does not branch, but is leafy all along.
    if (apex.role == Role::hanging && unit_field(apex.key, 2) < 0.5F)
        out.push_back({.key = apex.key,
                       .heading = apex.heading,
                       .node = apex.node,
                       .light = apex.light,
                       .order = apex.order,
                       .role = Role::spur,
                       .is_open = true,
                       .is_first = false});
    if (apex.role == Role::spur || apex.role == Role::hanging) return;
    apex.azimuth = std::fmod(apex.azimuth + kGoldenAngle, kTau);
    if (apex.role == Role::leader && stand.form.whorl > 1) {
        add_whorl(stand, apex, out);
        return;
    }
    // A flat spray has its buds on its two sides.
    const float side = kPi * std::round(apex.azimuth / kPi);
    const float azimuth =
        apex.order == 0 ? apex.azimuth : mix(apex.azimuth, side, stand.form.flatness);
    const Key key = derive(apex.key, Draw::bud);
    add_side_bud(out, apex, key, azimuth);
    if (unit_field(key, 0) <
        kSecondBud * strength + 0.5F * stand.form.flatness + (apex.is_sprout ? 1.F : 0))
        add_side_bud(out, apex, derive(apex.key, Draw::bud, 1), azimuth + kPi);
}

bool aim_side_bud(const Stand& stand, Bud& bud) {
    constexpr float kLuckOfLimb = 0.15F;
    constexpr float kLuckOfBranch = 0.02F;
    constexpr float kMostHanging = 0.5F;
    const Architecture& form = stand.form;
    const std::optional<float> angle =
        angle_of_bud(stand.habit_at(bud.order), derive(bud.key, Draw::opening));
    if (!angle) return false;
    const Key draws = derive(bud.key, Draw::fate);
    bud.is_unaimed = false;
    bud.heading = growth::tilted(bud.heading, *angle,
                                 std::exchange(bud.azimuth, kTau * unit_field(draws, 1)));
    // Were any branch allowed to outreach its parent, the luckiest would take over.
    bud.reach *=
        1 + form.irregularity * (bud.order == 1 ? kLuckOfLimb * (signed_field(draws, 3) - 0.3F) *
                                                      (1 + stand.growth.apical_control)
                                                : -kLuckOfBranch * unit_field(draws, 3));
    if (bud.order > 1 && unit_field(draws, 0) < kMostHanging * form.weeping) {
        bud.role = Role::hanging;
        bud.heading = normalize_or(bud.heading * Vec3(1, 0, 1) - kUp * form.weeping, -kUp);
        bud.reach = form.weeping * stand.trunks[stand.wood[bud.node].trunk].room.height *
                    mix(0.06F, 0.45F, square(unit_field(draws, 1)));
    } else if (bud.order > 1 && unit_field(draws, 2) < form.spurs) {
        bud.role = Role::spur;
    }
    return true;
}

float lifetime_of(const Stand& stand, const Bud& bud) {
    const Habit& habit = stand.habit_at(bud.order);
    return bud.order == 0 || bud.juvenile > 0.5F
               ? kHuge
               : mix(habit.min_age, habit.max_age, uniform(bud.key, Draw::fate, 1));
}

void replace_if_spent(const Stand& stand, Bud& apex, NewBuds& out) {
    const Key draws = derive(apex.key, Draw::relay);
    const float azimuth = kTau * unit_field(draws, 0);
    constexpr float kForkInWood = 0.65F;
    const float height = stand.wood[apex.node].tip.y;
    if (apex.role == Role::leader) {
        if (stand.form.fork_at >= 1 ||
            height < std::max(stand.form.fork_at, kForkInWood * stand.form.crowding) *
                         stand.growth.years_to_mature())
            return;
        // It first shares the lead with a limb or two, and then forks.
        constexpr float kChanceOfFork = 0.22F;
        constexpr float kSwerve = 0.16F;
        const float fate = unit_field(draws, 1);
        const float angle =
            stand.habit_at(1).ideal_deviation * mix(0.45F, 0.8F, unit_field(draws, 2));
        if (fate > kChanceOfFork + stand.form.forking / 2) return;
        add_relay(stand, apex, 2, angle, apex.azimuth, out);
        apex.heading = growth::tilted(apex.heading, kSwerve, apex.azimuth + kPi);
        apex.is_dead = fate < kChanceOfFork;
        if (apex.is_dead) add_relay(stand, apex, 1, kSwerve, azimuth, out);
    } else if (apex.role == Role::branch && apex.left <= 0) {
        const float angle =
            stand.habit_at(apex.order).ideal_deviation * mix(0.3F, 0.6F, unit_field(draws, 2));
        if (unit_field(draws, 1) < stand.form.forking)
            add_relay(stand, apex, 1, angle, azimuth + kPi, out);
        apex.heading = growth::tilted(apex.heading, angle, azimuth);
        apex.left = lifetime_of(stand, apex);
    }
}

void wake_old_wood(Stand& stand) {
    constexpr float kLeastLoad = 8;
    constexpr float kLeastShare = 0.014F;  // Of its tree's length, for wood that counts as old.
    constexpr float kChance = 0.15F;
    constexpr float kShortest = 1;  // In flushes.
    constexpr float kLongest = 3.5F;
    constexpr float kSproutsOfHedge = 1;
    const float chance =
        kChance * (stand.has_hedge() ? kSproutsOfHedge : stand.form.sprouts) * stand.pace;
    std::vector<float> least(stand.trunks.size());
    for (std::uint32_t index = 0; index < stand.loads.size() && chance > 0; ++index) {
        const Internode& node = stand.wood[index];
        const float load = stand.loads[index].length;
        if (node.parent == kNoJoint)
            least[node.trunk] = std::max(kLeastLoad, stand.has_hedge() ? 0 : kLeastShare * load);
        if (node.parent == kNoJoint || load < least[node.trunk]) continue;
        const Key key = derive(node.key, Draw::sprout, stand.flush);
        // The bole seldom sprouts.
        if (unit_field(key, 0) >=
            chance * (node.tip.y < stand.trunks[node.trunk].room.base && !stand.has_hedge()
                          ? stand.form.sprouts / 2
                          : 1))
            continue;
        const float light = light_at(stand, node.tip);
        const Vec3 along = normalize_or(stand.run_of(node), kUp);
        stand.buds.push_back(
            {.key = key,
             .heading = normalize_or(
                 growth::tilted(along, 1.2F, kTau * unit_field(key, 1)) + 0.3F * kUp, kUp),
             .node = index,
             .light = light,
             .credit = kFlush * mix(kShortest, kLongest, square(unit_field(key, 2))),
             .left = 1,
             .order = next_order(std::max<int>(node.order, 1)),
             .is_open = true,
             .is_sprout = true});
    }
}

void add_regrowth(Stand& stand, std::uint32_t node, float lost) {
    constexpr float kMostShoots = 26;
    constexpr float kMostJuvenile = 1.5F;
    const Internode cut = stand.wood[node];
    const Key draws = derive(cut.key, Draw::regrowth, stand.flush);
    const int count = static_cast<int>(
        std::min((cut.is_knuckle ? 3.F : 1.F) * (0.7F + 1.1F * std::sqrt(lost)), kMostShoots) +
        unit_field(draws, 0));
    const float juvenile =
        std::min((cut.is_knuckle ? 0.5F : 0.1F) + 0.22F * std::log2(1 + lost), kMostJuvenile);
    const Vec3 along = normalize_or(stand.run_of(cut), kUp);
    for (int shoot = 0; shoot < count; ++shoot) {
        const Key key = derive(draws, Draw::regrowth, shoot);
        // Some break a node lower, unless it is a knuckle.
        const bool is_lower =
            !cut.is_knuckle && shoot % 3 == 2 && stand.wood[cut.parent].parent != kNoJoint;
        const float angle = (is_lower ? 1
                                      : 1.5F * std::sqrt((static_cast<float>(shoot) + 0.5F) /
                                                         static_cast<float>(count + 2)));
        const Vec3 way = growth::tilted(
            along, angle, kTau * unit_field(draws, 1) + kGoldenAngle * static_cast<float>(shoot));
        stand.buds.push_back({.key = key,
                              .heading = normalize_or(way + kUp * (0.6F * juvenile), kUp),
                              .node = is_lower ? cut.parent : node,
                              .juvenile = juvenile * mix(0.55F, 1.1F, unit_field(key, 0)),
                              .left = kDormantFlushes,
                              .azimuth = kTau * unit_field(key, 1),
                              .order = std::max<std::uint8_t>(cut.order, 1),
                              .is_open = true,
                              .is_relay = true});
    }
}

}  // namespace tw::vigour
