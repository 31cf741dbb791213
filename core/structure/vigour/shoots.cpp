#include "core/structure/vigour/shoots.h"

#include "core/structure/growth/rules.h"
#include "core/structure/vigour/buds.h"
#include "core/structure/vigour/survey.h"

namespace tw::vigour {
namespace {

constexpr float kShortest = 0.7F * kFlush;  // These three are of an internode.
constexpr float kShortestFirst = 0.45F * kFlush;
constexpr float kLongest = 1.5F * kFlush;

// Which small cells of space hold wood, and who has asked for the others.
class Cells {
public:
    static constexpr std::uint8_t kWood = 255;

    explicit Cells(const Stand& stand)
        : per_cell_(stand.growth.clearance > 0
                        ? (stand.has_hedge() ? kHedgeFineness : 1) / (2 * stand.growth.clearance)
                        : 0),
          claims_(std::size_t{1} << kBits) {
        for (const Internode& node :
             per_cell_ > 0 ? std::span(stand.wood) : std::span<const Internode>())
            at(node.tip) = kWood;
    }
    bool matter() const { return per_cell_ > 0; }
    std::uint8_t& at(Vec3 point) { return claims_[slot_of(point * per_cell_, kBits)]; }

private:
    static constexpr unsigned kBits = 18;

    float per_cell_;
    std::vector<std::uint8_t> claims_;
};

struct Proposal {
    std::uint32_t bud;
    Vec3 heading;
    Vec3 run;
    int internodes;
    std::uint8_t claim;  // Cells::kWood if it needs no room.
    std::uint8_t* cell;
};

// The share of a full flush that a bud's vigour and light are good for.
float strength_of(const Bud& bud) {
    constexpr float kFullVigour = 1.25F;
    return std::min(bud.vigour * bud.light / kFullVigour, 1.F);
}

// Where a bud would go on to. It keeps to its course, which its tropisms slowly turn.
Vec3 steered(const Stand& stand, const Bud& bud, Vec3 place, Key draws) {
    constexpr float kWander = 0.2F;
    constexpr float kPliancy = 0.24F;
    constexpr float kPhototropism = 0.35F;
    constexpr float kStraightening = 0.5F;
    constexpr float kWindPull = 0.3F;
    constexpr float kLightPull = 0.12F;
    constexpr float kWeeping = 1.6F;
    const Habit& habit = stand.habit_at(bud.order);
    const Trunk& trunk = stand.trunks[stand.wood[bud.node].trunk];
    const Vec3 site = kWindPull * stand.wind + kLightPull * stand.side_light;
    Vec3 pull = kWander * habit.variance * growth::scatter(draws) + site;
    if (bud.role == Role::hanging) return normalize_or(bud.heading + pull - kWeeping * kUp, -kUp);
    const Vec3 brighter = kPhototropism * brighter_at(stand, place);
    if (bud.role == Role::leader)
        return normalize_or(bud.heading + 0.5F * (pull - 0.6F * site + brighter) +
                                kUp * (kStraightening * (0.3F + stand.growth.apical_control) +
                                       kPliancy * habit.vertical),
                            kUp);
    const Vec3 centre =
        stand.is_hedge(trunk) ? trunk.foot + kUp * place.y : stand.heart_of(trunk, place.y);
    const float flat = stand.form.flatness * (1 - std::min(bud.juvenile, 1.F));
    pull += brighter * Vec3(1, 1 - flat, 1) +
            kPliancy * (kUp * (habit.vertical + bud.juvenile) +
                        habit.fleeting * normalize_or(place - centre, Vec3(0)));
    if (bud.order > 1 && !bud.is_relay) pull.y -= kPliancy * flat * bud.heading.y;
    return normalize_or(bud.heading + pull, bud.heading);
}

// A shoot leaves its course a little at each node, and comes back to it.
Vec3 kinked(const Stand& stand, const Bud& bud, Vec3 heading) {
    constexpr float kKink = 0.95F;
    const float share = bud.role == Role::branch ? 1 - 0.7F * std::min(bud.juvenile, 1.F) : 0.35F;
    return normalize_or(heading + kKink * share * stand.habit_at(bud.order).variance *
                                      growth::scatter(derive(bud.key, Draw::kink)),
                        heading);
}

// A weak shoot stops short of the crown's surface, so masses stand out around the strong ones.
float room_for(const Stand& stand, const Bud& bud, Vec3 place) {
    constexpr float kShortfall = 0.25F;
    constexpr float kLeadingVigour = 1.9F;
    constexpr float kWindShift = 0.38F;
    constexpr float kLightShift = 0.16F;
    const Trunk& trunk = stand.trunks[stand.wood[bud.node].trunk];
    const Vec3 point =
        place - trunk.foot - (kWindShift * stand.wind + kLightShift * stand.side_light) * place.y;
    constexpr float kCrease = 0.8F;
    constexpr float kRounding = 0.16F;
    constexpr float kLead = 0.25F;
    const float reach =
        bud.reach *
        (1 + stand.form.irregularity * (kLead - kCrease * bud.rubbed - kRounding * bud.off_axis -
                                        kShortfall * (1 - saturate(bud.vigour / kLeadingVigour))));
    const float size = std::min(trunk.room.radius, trunk.room.height - trunk.room.widest);
    // Under a strong leader, a limb may be wider than the others but no higher.
    const float rise = mix(reach, std::min(reach, 1.F), square(stand.growth.apical_control));
    const Vec3 middle = kUp * trunk.room.widest;
    return (1 - trunk.room.extent_at(middle +
                                     (point - middle) / glm::max(Vec3(reach, rise, reach), 0.1F))) *
           size / kFlush;
}

// Returns the length that it could now add.
float earn(const Stand& stand, Bud& bud, Vec3 place) {
    constexpr float kFullGrowth = 1.25F;
    constexpr float kResponse = 0.3F;
    constexpr float kJuvenileYears = 4;
    const Trunk& trunk = stand.trunks[stand.wood[bud.node].trunk];
    const float own = stand.habit_at(bud.order).segment_length / stand.growth.habit.segment_length;
    const float flush = kFlush * stand.pace * own;
    const float juvenile = bud.juvenile * stand.years() * std::sqrt(bud.light);
    bud.juvenile /= 1 + stand.years() / kJuvenileYears;
    const float clear_of_crown =
        2 * kFlush * square(stand.growth.apical_control) * stand.growth.maturity_at(stand.end);
    if (bud.role == Role::leader)
        return std::clamp((trunk.room.height * own + clear_of_crown - place.y), 0.F,
                          kFullGrowth * flush + juvenile);
    if (bud.role == Role::spur) return bud.is_first ? kShortestFirst : 0;
    if (bud.role == Role::hanging)
        return place.y < trunk.room.base ? 0 : std::min(bud.credit + 2 * flush, bud.reach);
    const float strength = strength_of(bud);
    const float wanted =
        kFullGrowth * flush * mix(strength, std::sqrt(strength), kResponse) + juvenile;
    return bud.credit +
           wanted *
               (stand.is_hedge(trunk) ? 1 : saturate(0.5F + 0.5F * room_for(stand, bud, place)));
}

bool opens(const Stand& stand, const Bud& bud, float draw) {
    constexpr float kReadiness = 1.3F;
    constexpr float kOnSprout = 0.6F;
    constexpr Vec2 kOfLimb(0.45F, 1.5F);  // Without apical control, and with all.
    const float own =
        std::max(std::sqrt(strength_of(bud)) * bud.light, bud.is_on_sprout ? kOnSprout : 0);
    // The more the leader rules, the more surely its own buds open.
    const float control = stand.growth.apical_control;
    const float chance =
        bud.order == 1 ? mix(kOfLimb.x, kOfLimb.y, square(control)) * mix(own, 1.F, control) : own;
    return draw < kReadiness * stand.pace * stand.habit_at(bud.order).branching * chance;
}

// Grazing keeps the underside of a crown level.
bool is_browsed(const Stand& stand, const Bud& bud) {
    constexpr float kOfBase = 0.85F;
    constexpr float kSteep = 0.5F;
    const Internode& node = stand.wood[bud.node];
    const Trunk& trunk = stand.trunks[node.trunk];
    return node.tip.y < kOfBase * trunk.room.base && bud.order > 1 && bud.heading.y < kSteep &&
           !trunk.is_managed && bud.role != Role::hanging && !bud.is_sprout;
}

// A strong shoot needs no room of its own, nor does the first from a seed, a fork or a knuckle.
bool pushes_through(const Stand& stand, const Bud& bud, float length) {
    constexpr float kStrong = 0.9F * kFlush;
    constexpr Vec2 kClippedAndWhip(0.1F, 0.7F);  // Juvenile growth.
    if (bud.role == Role::leader || bud.juvenile >= kClippedAndWhip.y) return true;
    return bud.is_first && bud.is_relay ? bud.juvenile == 0 || stand.wood[bud.node].is_knuckle
                                        : length > kStrong && bud.juvenile < kClippedAndWhip.x;
}

std::optional<Proposal> propose(Stand& stand, std::uint32_t index, Cells& cells) {
    constexpr float kMostInternodes = 12;
    Bud& bud = stand.buds[index];
    const Key draws = derive(bud.key, Draw::heading, stand.flush);
    const Vec3 place = stand.wood[bud.node].tip;
    bud.left -= stand.pace;
    if (is_browsed(stand, bud)) {
        bud.is_dead = true;
        return {};
    }
    if (!bud.is_open && !opens(stand, bud, unit_field(draws, 3))) {
        bud.is_dead = bud.left <= 0;
        return {};
    }
    if (bud.is_unaimed && !aim_side_bud(stand, bud)) {
        bud.is_dead = true;
        return {};
    }
    const float fineness =
        stand.is_hedge(stand.trunks[stand.wood[bud.node].trunk]) ? kHedgeFineness : 1;
    float length = earn(stand, bud, place) / fineness;
    const float shortest =
        (bud.is_first ? kShortestFirst : kShortest * (bud.role == Role::leader ? stand.pace : 1)) /
        fineness;
    if (bud.is_first && (length > 0.3F * shortest || bud.is_relay || bud.is_on_sprout))
        length = std::max(length, shortest);
    bud.credit = std::min(length, shortest) * fineness;
    if (length < shortest) {
        bud.is_dead = bud.is_first && bud.left <= 0;
        return {};
    }
    const float count = std::min(std::ceil(length * fineness / kLongest), kMostInternodes);
    const Vec3 heading = bud.is_first ? bud.heading : steered(stand, bud, place, draws);
    const Vec3 run = kinked(stand, bud, heading) * (length / count);
    const bool needs_room = cells.matter() && !pushes_through(stand, bud, length);
    const bool is_barred = (place.y + run.y < growth::kLowest && run.y < 0) ||
                           (stand.wood[bud.node].parent != kNoJoint &&
                            stand.surroundings.blocks(place, place + run * count));
    std::uint8_t* const cell = &cells.at(place + run);
    if (is_barred || (needs_room && *cell == Cells::kWood)) {
        // It will try another way.
        bud.heading = normalize_or(
            heading + (is_barred ? 0.7F : 0.2F) * growth::scatter(derive(draws, Draw::kink)), kUp);
        bud.is_dead = bud.is_first && bud.left <= 0;
        return {};
    }
    const auto claim =
        static_cast<std::uint8_t>(1 + 125 * (strength_of(bud) + unit_field(bud.key, 0)));
    return Proposal{index, heading, run, static_cast<int>(count), needs_room ? claim : Cells::kWood,
                    cell};
}

// Its internodes go into the wood from `first` on.
void grow(Stand& stand, const Proposal& shoot, std::uint32_t first, NewBuds& buds) {
    Bud bud = stand.buds[shoot.bud];
    if (bud.is_first) bud.left = lifetime_of(stand, bud);
    bud.heading = shoot.heading;
    bud.is_open = true;
    bud.credit = 0;
    const float length = glm::length(shoot.run);
    for (int step = 0; step < shoot.internodes; ++step) {
        const Internode& before = stand.wood[bud.node];
        if (step > 0) bud.heading = steered(stand, bud, before.tip, derive(bud.key, Draw::heading));
        Vec3 tip = before.tip + (step == 0 ? shoot.run : kinked(stand, bud, bud.heading) * length);
        tip.y = std::max(tip.y, std::min(growth::kLowest, before.tip.y));
        constexpr std::uint8_t kFlushesOfSprout = 4;
        const Internode node{.tip = tip,
                             .parent = bud.node,
                             .key = bud.key,
                             .born = stand.start,
                             .trunk = before.trunk,
                             .order = bud.order,
                             .grace = static_cast<std::uint8_t>(
                                 bud.is_sprout && bud.is_first ? kFlushesOfSprout : 0),
                             .is_first = bud.is_first,
                             .is_relay = bud.is_relay};
        bud.node = first + step;
        stand.wood[bud.node] = node;
        bud.key = derive(bud.key, Draw::next);
        bud.is_first = bud.is_on_sprout = false;
        if (bud.role == Role::hanging) bud.reach -= length;
        add_side_buds(stand, bud, strength_of(bud) * std::min(length / kFlush, 1.F), buds);
    }
    bud.is_sprout = false;
    replace_if_spent(stand, bud, buds);
    stand.buds[shoot.bud] = bud;
}

}  // namespace

void extend_shoots(Stand& stand) {
    constexpr std::size_t kBudsAChunk = 512;
    struct Batch {
        std::vector<Proposal> shoots;
        std::uint32_t first_internode = 0;
        NewBuds buds;
    };
    Cells cells(stand);
    std::vector<Batch> batches(chunk_count(stand.buds.size(), kBudsAChunk));
    for_each_bud_chunk(stand, kBudsAChunk, [&](Chunk chunk) {
        std::vector<Proposal> shoots;
        shoots.reserve(kBudsAChunk / 2);
        for (std::size_t bud = chunk.begin; bud < chunk.end; ++bud) {
            if (const std::optional<Proposal> shoot = propose(stand, bud, cells))
                shoots.push_back(*shoot);
        }
        batches[chunk.index].shoots = std::move(shoots);
    });
    for (const Batch& batch : batches) {
        for (const Proposal& shoot : batch.shoots) *shoot.cell = std::max(*shoot.cell, shoot.claim);
    }
    auto internodes = static_cast<std::uint32_t>(stand.wood.size());
    for (Batch& batch : batches) {
        batch.first_internode = internodes;
        for (Proposal& shoot : batch.shoots) {
            if (shoot.claim != *shoot.cell) shoot.internodes = 0;
            internodes += shoot.internodes;
        }
    }
    stand.wood.resize(internodes);
    for_each_bud_chunk(stand, kBudsAChunk, [&](Chunk chunk) {
        Batch& batch = batches[chunk.index];
        NewBuds buds;
        buds.reserve(2 * batch.shoots.size());
        for (std::uint32_t first = batch.first_internode; const Proposal& shoot : batch.shoots) {
            if (shoot.internodes > 0) grow(stand, shoot, first, buds);
            first += shoot.internodes;
        }
        batch.buds = std::move(buds);
    });
    for (const Batch& batch : batches)
        stand.buds.insert(stand.buds.end(), batch.buds.begin(), batch.buds.end());
}

}  // namespace tw::vigour
