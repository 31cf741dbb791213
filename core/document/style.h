// Foliage as a few bold shapes. core/document/table/style_rows.cpp explains each field.
#pragma once

#include "core/base/colour.h"

namespace tw {

enum class FoliageStyle { natural, blobs, tiers, cards };

struct Stylisation {
    FoliageStyle foliage = FoliageStyle::natural;
    int triangles = 1500;
    int clumps = 9;
    float size = 1;
    float lumpiness = 0.4F;
    bool is_flat = false;
    Colour low_colour = rgb(0x1f4a35);
    Colour high_colour = rgb(0x8aa53a);
    Colour wood_colour = rgb(0x6a4a32);

    bool is_on() const { return foliage != FoliageStyle::natural; }
    bool operator==(const Stylisation&) const = default;
};

}  // namespace tw
