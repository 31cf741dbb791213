// Where each part of a flower lies in one quarter of its texture.
#pragma once

#include "core/document/layers.h"

namespace tw::flower_layout {

// The lower half has four petals side by side. The first is deeper in colour, for buds.
inline constexpr int kPetals = 4;

struct Region {
    Vec2 corner;
    Vec2 size;

    // It keeps clear of its neighbours.
    Vec2 uv_at(Vec2 own) const { return corner + size * mix(Vec2(kInset), Vec2(1 - kInset), own); }
    Vec2 own_at(Vec2 uv) const { return ((uv - corner) / size - kInset) / (1 - 2 * kInset); }

    static constexpr float kInset = 0.04F;
};

inline Region petal(int index) {
    return {{static_cast<float>(index) / kPetals, 0}, {1.F / kPetals, 0.5F}};
}
inline constexpr Region kHeart{{0, 0.5F}, {0.5F, 0.5F}};
inline constexpr Region kStamens{{0.5F, 0.5F}, {0.25F, 0.5F}};
inline constexpr Region kSepal{{0.75F, 0.5F}, {0.25F, 0.5F}};

// Its petals are joined into a tube.
inline bool is_joined(FlowerForm form) {
    return form == FlowerForm::bell || form == FlowerForm::trumpet;
}

}  // namespace tw::flower_layout
