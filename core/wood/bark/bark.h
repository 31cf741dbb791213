// Generates tileable bark. The stem runs up the image.
#pragma once

#include "core/base/image/image.h"
#include "core/document/looks.h"

namespace tw {

struct BarkMaps {
    Image colour;
    Grid<float> heights;    // From 0 to 1.
    Grid<float> roughness;  // Likewise. Empty unless it was scanned.
};

BarkMaps paint_bark(const BarkLook& look);

// Young bark: smooth, faintly streaked and dotted.
BarkMaps paint_twig_bark(const BarkLook& look);

}  // namespace tw
