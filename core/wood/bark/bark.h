// Paints sheets of bark, which repeat. The stem runs up the image.
#pragma once

#include "core/base/image/image.h"
#include "core/document/looks.h"

namespace tw {

struct BarkMaps {
    Image colour;
    Image normal;  // With roughness as its alpha.
    Image height;  // Grey, with white high.
    float polish = 0;
    Vec2 depth{0};  // Of that height map, in the sheet's width and height.
};

struct SheetSize {
    glm::ivec2 texels;
    Vec2 tiles{1};
};

// A limb's pattern is finer than the trunk's, and has not split as far.
enum class Girth { limb, trunk };

BarkMaps paint_bark(const BarkLook& look, const SheetSize& size, Girth girth = Girth::trunk);

// Glossy, faintly streaked and dotted with lenticels.
BarkMaps paint_twig_bark(Colour colour);
// Weathered grey, with checks along the grain.
BarkMaps paint_dead_wood();
// One sawn end, which does not repeat.
BarkMaps paint_end_grain();
// The four noises of BarkBlend::growth.
Image paint_growth();

}  // namespace tw
