// Finds the main veins of a leaf from its outline alone.
#pragma once

#include "core/foliage/blades/blade_shape.h"
#include "core/foliage/blades/margin.h"

namespace tw {

// Its ribs are the midrib, and then one to each lobe.
BladeShape ribbed_shape(const Margin& margin, const Window& window, int side);

struct MarginTip {
    Vec2 point;
    float prominence;
};
// Of lobes and teeth, the boldest first.
std::vector<MarginTip> tips_of(std::span<const Vec2> margin, Vec2 base);

}  // namespace tw
