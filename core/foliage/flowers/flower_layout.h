// Where each part of a flower lies in one quarter of its texture.
#pragma once

#include "core/document/layers.h"

namespace tw::flower_layout {

// The lower half has four petals side by side. The first is deeper in colour, for buds, and the
// last is withered if the layer has any wear.
inline constexpr int kPetals = 4;

struct Region {
    Vec2 corner;
    Vec2 size;

    // It keeps clear of its neighbours.
    Vec2 uv_at(Vec2 own) const { return corner + size * mix(Vec2(kInset), Vec2(1 - kInset), own); }
    Vec2 own_at(Vec2 uv) const { return ((uv - corner) / size - kInset) / (1 - 2 * kInset); }

    bool holds(Vec2 uv) const { return uv == glm::clamp(uv, corner, corner + size); }

    static constexpr float kInset = 0.04F;
};

inline Region petal(int index) {
    return {{static_cast<float>(index) / kPetals, 0}, {1.F / kPetals, 0.5F}};
}
// A small heart gets little room, so that the texture's mean colour is that of the petals.
inline Region heart(const Organ& flower) {
    return {{0, 0.5F}, Vec2(std::clamp(flower.heart, 0.12F, 0.5F))};
}
inline constexpr Region kStamens{{0.5F, 0.5F}, {0.25F, 0.5F}};
// The middles of two plain patches, for solid stamens.
inline constexpr Vec2 kFilament{0.8125F, 0.8125F};
inline constexpr Vec2 kAnther{0.8125F, 0.9375F};
inline constexpr float kPatch = 0.125F;
inline constexpr Region kSepal{{0.875F, 0.75F}, {0.125F, 0.25F}};

// Its petals are joined into a tube.
inline bool is_joined(FlowerForm form) {
    return form == FlowerForm::bell || form == FlowerForm::trumpet;
}

}  // namespace tw::flower_layout
