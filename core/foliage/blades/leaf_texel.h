// A leaf's picture before it has any colour.
#pragma once

#include "core/foliage/blades/blade_shape.h"

namespace tw {

struct LeafTexel {
    float cover = 0;
    float shade = 1;
    float vein = 0;  // Stalks count as veins twice over.
    float wood = 0;
    float dead = 0;         // Dry tips and edges.
    float exposure = 0.5F;  // 0 beside a main vein, and 1 at the edge, where it ages first.
    Vec2 slope{0};
    float rim = 0;  // 1 at the edge, and 0 at the point furthest from it.
};

using LeafMask = Grid<LeafTexel>;

inline void draw_stalks(std::span<const Petiole> stalks, const Window& window, LeafMask& mask) {
    const float texel = window.texel(mask.width);
    for (const Petiole& stalk : stalks) {
        const auto draw = [&](int x, int y, float apart, float t) {
            const float half_width = std::max(stalk.half_width * (1.15F - 0.3F * t), 0.6F * texel);
            const float cover = saturate((half_width - apart) / texel + 0.5F);
            LeafTexel& out = mask.at(x, y);
            float& marking = stalk.woody ? out.wood : out.vein;
            marking = std::max(marking, cover * (stalk.woody ? 1.F : 2 - out.cover));
            out.cover = std::max(out.cover, cover);
        };
        window.stamp(mask.width, stalk.from, stalk.to, 2 * (stalk.half_width + texel), draw);
    }
}

}  // namespace tw
