// The form and history of the wood, on any generator. core/document/table/wood_rows.cpp explains
// each field.
#pragma once

#include "core/document/looks.h"

namespace tw {

struct Wood {
    float age = 0;

    bool fused = false;
    float thinnest = 0.06F;
    int texture_size = 2048;

    // The foot.
    int roots = 0;
    float buttress = 0.5F;
    float root_reach = 4;
    int prop_roots = 0;
    float prop_height = 0.15F;
    float prop_forks = 0;
    int aerial_roots = 0;
    float slope = 0;
    float downhill = 90;

    // Form.
    float forking = 0;
    float pipe_model = 0;
    float elbows = 0;
    float sweep = 0;
    bool keeps_apart = true;
    float billows = 0;
    float billow_size = 0.2F;
    float twist = 0;
    float fluting = 0.15F;
    float furrows = 0.015F;
    int burls = 0;
    float burl_size = 1;

    // Bark that changes.
    float foot_height = 0;
    Colour foot_colour = rgb(0x3a342e);
    float upper_from = 1;
    BarkKind upper_kind = BarkKind::flaking;
    Colour upper_colour = rgb(0xb87848);
    float moss = 0;
    float damp_side = 180;

    // Damage.
    float shedding = 0;
    float dead = 0;
    float breaks = 0;
    int stubs = 0;
    int knots = 0;
    float hollow = 0;

    bool operator==(const Wood&) const = default;
};

// With all that its age adds.
inline Wood aged(Wood wood) {
    const float age = wood.age;
    if (age <= 0) return wood;
    const float late = age * age;
    wood.fused = true;
    wood.roots = std::max(wood.roots, 5);
    wood.buttress += 0.35F * age;
    wood.elbows += 0.5F * age;
    wood.twist += (wood.twist < 0 ? -10.F : 10.F) * age;
    wood.fluting += 0.55F * age;
    wood.furrows *= 1 + age;
    wood.burls += round_to_int(5 * late);
    wood.moss = std::min(wood.moss + 0.5F * age, 1.F);
    wood.dead = std::min(wood.dead + 0.14F * age, 1.F);
    wood.breaks = std::min(wood.breaks + 0.16F * late, 1.F);
    wood.shedding = std::min(wood.shedding + 0.5F * age, 1.F);
    wood.stubs += round_to_int(5 * age);
    wood.knots += round_to_int(7 * age);
    wood.hollow = std::max(wood.hollow, age > 0.7F ? age : 0);
    return wood;
}

// A sapling has none of a grown tree's marks, and a veteran has more. Both are from 0 to 1.
inline Wood at_stage_of_life(Wood wood, float maturity, float antiquity) {
    const float grown = smoothstep(0.25F, 0.85F, maturity);
    for (const auto field :
         {&Wood::age, &Wood::buttress, &Wood::fluting, &Wood::furrows, &Wood::foot_height,
          &Wood::moss, &Wood::dead, &Wood::breaks, &Wood::hollow, &Wood::billows})
        wood.*field *= grown;
    for (const auto field : {&Wood::burls, &Wood::stubs, &Wood::knots})
        wood.*field = round_to_int(static_cast<float>(wood.*field) * grown);
    wood.age = mix(wood.age, 1.F, 0.65F * antiquity);
    return wood;
}

// The level unit vector at this bearing: 0 is +Z, and 90 is +X.
inline Vec3 bearing_of(float degrees) {
    return {std::sin(degrees * kDegree), 0, std::cos(degrees * kDegree)};
}

// The ground passes through the origin. Its height anywhere is the dot product with this.
inline Vec3 ground_rise(const Wood& wood) {
    return bearing_of(wood.downhill) * -std::tan(wood.slope * kDegree);
}

}  // namespace tw
