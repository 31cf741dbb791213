// How sky light falls through foliage. Growth, the placing of layers and shading all use it.
// It is after Pałubicki et al., "Self-organizing tree models for image synthesis" (2009). They
// stamp a pyramid of shade under each bud; sweeping the light through a grid costs less.
#pragma once

#include <vector>

#include "core/base/math.h"

namespace tw {

// X runs fastest, then Z. The cells at its sides are meant to be clear.
struct LightField {
    glm::ivec3 size{1};
    std::vector<float> passed;  // The share of light that each cell lets through.
    std::vector<float> light{1};

    int index_of(glm::ivec3 cell) const { return (cell.y * size.z + cell.z) * size.x + cell.x; }
    // Makes every cell clear.
    void reset(glm::ivec3 cells) {
        size = cells;
        passed.assign(std::size_t{1} * size.x * size.y * size.z, 1);
    }
    // Sets `light` to what each cell gets of a sky of this brightness above. The light spreads as
    // it falls, so each cell sees a cone of sky.
    void shine_down(float brightness);
};

}  // namespace tw
