#include "core/structure/vigour/allocation.h"

#include "core/structure/growth/rules.h"
#include "core/structure/vigour/shyness.h"

namespace tw::vigour {
namespace {

// The rule of Borchert and Honda (1984): at a node, each child's share is by its light, and all
// but the dominant one count for less. The result is growth for each unit of light.
Buffer<float> intensities_of(const Stand& stand, float lesser) {
    // Limbs hold each other back less than twigs do, unless a leader rules them.
    constexpr float kAmongLimbs = 0.95F;
    constexpr float kLimbShare = 0.25F;
    const float among_limbs = mix(kAmongLimbs, lesser, square(stand.growth.apical_control));
    std::vector<float> per_light(stand.trunks.size());
    Buffer<float> intensities(stand.wood.size());
    Buffer<float> of_lesser(stand.wood.size());
    for (std::uint32_t index = 0; index < intensities.size(); ++index) {
        const Internode& node = stand.wood[index];
        const Load& own = stand.loads[index];
        if (node.parent == kNoJoint) per_light[node.trunk] = 1 / (kLimbShare * own.light + 1e-9F);
        const float weight =
            mix(lesser, among_limbs, std::min(own.light * per_light[node.trunk], 1.F));
        const float arriving = node.parent == kNoJoint ? 1
                                                       : (stand.loads[node.parent].dominant == index
                                                              ? intensities
                                                              : of_lesser)[node.parent];
        intensities[index] =
            arriving * (own.light + 1e-9F) / (mix(own.strongest, own.light, weight) + 1e-9F);
        of_lesser[index] = intensities[index] * weight;
    }
    return intensities;
}

// A twig needs less light for its length than a branch does, as it has little wood to keep.
float upkeep_of(float length) {
    constexpr float kTwigLength = 6;
    constexpr float kHeartwoodFrom = 150;
    return length * length / (length + kTwigLength) / std::sqrt(1 + length / kHeartwoodFrom);
}

std::vector<std::uint8_t> find_shed(Stand& stand) {
    constexpr float kMostNeed = 1.1F;
    constexpr float kLeastNeed = 0.07F;
    constexpr float kLowLimb = 0.04F;    // Of the tree's length.
    constexpr float kBoleOfBase = 0.8F;  // In a wood.
    constexpr float kNeedWhenLow = 2.2F;
    const float need = kMostNeed * std::pow(kLeastNeed / kMostNeed, stand.form.shade_tolerance);
    std::vector<std::uint8_t> is_shed(stand.wood.size());
    for (std::size_t index = stand.wood.size(); index-- > 0;) {
        Internode& node = stand.wood[index];
        const Load& load = stand.loads[index];
        if (node.parent == kNoJoint) continue;
        Internode& parent = stand.wood[node.parent];
        const Trunk& trunk = stand.trunks[node.trunk];
        const bool is_spared = node.grace > 0 || node.is_knuckle || is_shed[index] == 2;
        node.grace -= std::min<std::uint8_t>(node.grace, 2);
        const bool is_on_bole =
            node.is_first && !node.is_relay && parent.order == 0 && !trunk.is_managed &&
            parent.tip.y <
                std::max(trunk.room.bole, kBoleOfBase * stand.form.crowding * trunk.room.base);
        // A limb that hangs below the crown is the first to be lost.
        const bool is_low = !node.is_relay && !trunk.is_managed && node.tip.y < trunk.room.base &&
                            load.length < kLowLimb * stand.loads[0].length;
        const bool starves = load.light < (is_low ? kNeedWhenLow : 1) * need * trunk.best_light *
                                              upkeep_of(load.length) *
                                              (0.5F + unit_field(node.key, 3));
        is_shed[index] = !is_spared && node.order > 0 && (is_on_bole || starves) ? 1 : 0;
        // What is spared needs the wood that carries it.
        if (is_spared && (node.is_knuckle || node.cuts > 0 || is_shed[index] == 2))
            is_shed[node.parent] = 2;
    }
    return is_shed;
}

// Each flush's load bends the wood a little, and that flush's ring of wood sets the bend.
void find_sag(Stand& stand) {
    constexpr float kSag = 0.012F;
    constexpr float kWindSet = 0.012F;
    constexpr float kLightLoad = 3;
    constexpr float kOfTrunk = 0.35F;
    Buffer<Vec3>& turns = stand.turns;
    turns.resize(stand.wood.size());
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const Internode& node = stand.wood[index];
        if (node.parent == kNoJoint) {
            turns[index] = stand.drops[index] = Vec3(0);
            continue;
        }
        const Vec3 run = stand.run_of(node);
        const float load = stand.loads[index].length;
        const float pliancy =
            2 * stand.pace * load / ((load + kLightLoad) * std::sqrt(std::sqrt(load + 1)));
        const Vec3 force =
            node.order == 0 ? kOfTrunk * kWindSet * stand.wind
                            : kWindSet * stand.wind - kUp * (kSag * stand.habit_at(node.order).sag);
        const Vec3 turn = turns[index] = turns[node.parent] + glm::cross(run, force) * pliancy;
        // The second term keeps its length.
        const Vec3 swing = glm::cross(turn, run);
        stand.drops[index] = stand.drops[node.parent] + swing + glm::cross(turn, swing) / 2.F;
    }
}

void sag(Stand& stand) {
    for (std::size_t index = 0; index < stand.wood.size(); ++index) {
        Vec3& tip = stand.wood[index].tip;
        Vec3& drop = stand.drops[index];
        drop.y = std::max(drop.y, std::min(growth::kLowest - tip.y, 0.F));
        tip += drop;
    }
    for (Bud& bud : stand.buds) bud.heading += glm::cross(stand.turns[bud.node], bud.heading);
}

}  // namespace

void remove_wood(Stand& stand, std::span<const std::uint8_t> is_gone, float weight) {
    Buffer<std::uint32_t> places(stand.wood.size());
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        Internode node = stand.wood[index];
        const bool is_foot = node.parent == kNoJoint;
        node.parent = is_foot ? kNoJoint : places[node.parent];
        places[index] = kNoJoint;
        if (!is_foot && node.parent == kNoJoint) continue;
        if (is_gone[index] == 1) {
            stand.wood[node.parent].lost +=
                weight * stand.loads[index].length + stand.loads[index].lost;
            continue;
        }
        stand.wood[count] = node;
        stand.loads[count] = stand.loads[index];
        if (!stand.drops.empty()) stand.drops[count] = stand.drops[index];
        places[index] = count++;
    }
    stand.wood.resize(count);
    stand.loads.resize(count);
    if (!stand.drops.empty()) stand.drops.resize(count);
    for (Bud& bud : stand.buds) bud.node = places[bud.node];
    std::erase_if(stand.buds, [](const Bud& bud) { return bud.node == kNoJoint || bud.is_dead; });
}

void allocate(Stand& stand) {
    // What a lesser child counts for, without apical control and with all.
    constexpr float kFree = 0.8F;
    constexpr float kHeld = 0.66F;
    constexpr float kVigourOfHedge = 2;
    const float lesser = mix(kFree, kHeld, stand.growth.apical_control);
    const auto set_vigours = [&] {
        const Buffer<float> intensities = intensities_of(stand, lesser);
        for (Bud& bud : stand.buds) {
            const bool leads = bud.is_open && stand.loads[bud.node].dominant == kNoJoint;
            bud.vigour = stand.is_hedge(stand.trunks[stand.wood[bud.node].trunk])
                             ? kVigourOfHedge
                             : intensities[bud.node] * (leads ? 1 : lesser);
        }
    };
    // Slow changes take turns, which halves their cost.
    const bool sheds = stand.flush % 2 == 0;
    const bool sags = !sheds || stand.is_large;
    std::vector<std::uint8_t> is_shed;
    side_by_side(
        [&] {
            set_vigours();
            if (!sheds || (stand.is_large && stand.flush % 4 == 0)) rub_limbs_together(stand);
        },
        [&] {
            if (sheds) is_shed = find_shed(stand);
            if (sags) find_sag(stand);
        });
    if (sags) sag(stand);
    // A branch had long been failing before it was shed, and had drawn little wood.
    constexpr float kOfShed = 0.45F;
    if (sheds) remove_wood(stand, is_shed, kOfShed);
}

}  // namespace tw::vigour
