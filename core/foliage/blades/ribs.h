// Finds the main veins of a leaf from its outline alone.
#pragma once

#include "core/foliage/blades/blade_shape.h"

namespace tw {

inline constexpr float kRibHalfWidth = 0.0058F;

// The midrib, and then one to each lobe. `shape` needs only its edge.
std::vector<Vein> ribs_of(const BladeShape& shape, std::span<const Vec2> margin, Vec2 base);

struct MarginTip {
    Vec2 point;
    float prominence;
};
// Of lobes and teeth, the boldest first.
std::vector<MarginTip> tips_of(std::span<const Vec2> margin, Vec2 base);

}  // namespace tw
