// The textures of solid organs, and where their parts lie in one of each one's four colourings.
#pragma once

#include "core/base/geometry/material.h"
#include "core/foliage/layer_spec.h"

namespace tw {

// Of a fruit or a cone. It runs around, and from the foot to the end.
Material fruit_material(const LayerSpec& layer);
inline constexpr Vec2 kPedicelUv{0.25F, 0.012F};
inline constexpr Vec2 kCalyxUv{0.5F, 0.995F};
// A place on one scale of a cone: across within ±0.5, and from its foot to its tip.
Vec2 scale_uv(Vec2 on_scale);

// Of a fleshy leaf or a column. It has four skins side by side, from the youngest to the oldest,
// under a band of the spines' colour.
Material flesh_material(const LayerSpec& layer);
inline constexpr float kSpinesFrom = 0.93F;
// From a fresh spine at 0 to a grey one at 1.
inline Vec2 spine_uv(float age) {
    return {mix(0.1F, 0.9F, age), 0.97F};
}
inline Vec2 flesh_uv(int cell, Vec2 on_skin) {
    return {(static_cast<float>(cell) + mix(0.05F, 0.95F, on_skin.x)) / kBladeCells,
            mix(0.02F, kSpinesFrom, on_skin.y)};
}

}  // namespace tw
