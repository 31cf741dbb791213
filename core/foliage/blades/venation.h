// Grows side veins from a leaf's ribs, and then ever finer nets between them.
#pragma once

#include "core/base/key.h"
#include "core/foliage/blades/blade_shape.h"

namespace tw {

struct Venation {
    Grid<float> veins;      // How much of each texel they cover.
    Grid<float> from_main;  // The distance to a rib or a side vein, up to `pleat`.
    Grid<float> from_any;   // It is exact only close by.
    float pleat = 0;        // About half the gap between side veins.
};

// `side_veins` is how many leave a rib of unit length on each side, or 0 for the shape's own
// number.
Venation grow_veins(const BladeShape& shape, int side_veins, Key key);

}  // namespace tw
