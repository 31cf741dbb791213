// What the time of year does to an organ: 0 is bud, 0.4 summer, 0.75 autumn and 1 winter.
#pragma once

#include "core/document/document.h"

namespace tw {

struct Season {
    float growth = 1;  // The organs' share of their full size.
    float kept = 1;    // The share still on the tree.
    float spring = 0;  // How fresh a leaf's green is.
    float autumn = 0;  // How far a leaf has turned, a fruit has ripened or a petal has faded.
    float open = 1;    // How far a flower has come out of its bud.

    bool operator==(const Season&) const = default;
};

// When each change begins and ends, as shares of an organ's own year.
struct LifeCycle {
    float bud_size;
    Vec2 growing;
    float falls_from;
};
inline constexpr LifeCycle kLeafCycle{0.2F, {-0.05F, 0.25F}, 0.74F};
inline constexpr LifeCycle kFlowerCycle{0.3F, {0, 0.25F}, 0.65F};
inline constexpr LifeCycle kFruitCycle{0.2F, {0, 0.5F}, 0.75F};

// An organ lives its whole year between the two ends of its calendar.
inline Season season_of(OrganKind kind, Calendar calendar, float season) {
    constexpr Vec2 kDarkening{0.05F, 0.35F};
    constexpr Vec2 kRipening{0.25F, 0.6F};
    constexpr Vec2 kOpening{0.04F, 0.32F};
    constexpr Vec2 kFading{0.68F, 1};
    constexpr float kTurnsFrom = 0.52F;
    constexpr float kTurnsFor = 0.4F;
    if (calendar.lasts) return {.autumn = is_turned(kind) ? 1.F : 0.F};
    const float since =
        (season - calendar.appears) / std::max(calendar.falls - calendar.appears, 1e-6F);
    const float year = saturate(since);
    const LifeCycle& cycle = is_green(kind)    ? kLeafCycle
                             : is_turned(kind) ? kFruitCycle
                                               : kFlowerCycle;
    return {.growth = mix(cycle.bud_size, 1.F, smoothstep(cycle.growing.x, cycle.growing.y, year)),
            .kept = since < 0 ? 0 : smoothstep(1, cycle.falls_from, year),
            .spring = is_green(kind) ? smoothstep(kDarkening.y, kDarkening.x, year) : 0,
            .autumn = is_green(kind)    ? saturate((year - kTurnsFrom) / kTurnsFor)
                      : is_turned(kind) ? smoothstep(kRipening.x, kRipening.y, year)
                                        : smoothstep(kFading.x, kFading.y, year),
            .open = is_green(kind) ? 1 : smoothstep(kOpening.x, kOpening.y, year)};
}

// Of the crown as a whole, for what draws it without its layers.
inline Season season_of(const Document& document) {
    return season_of(OrganKind::leaf, {0, 1, leaf_of(document.layers).lasts}, document.season);
}

}  // namespace tw
