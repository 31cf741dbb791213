// Noise that tiles on the unit square. `cells` is how many features fit across and up.
#pragma once

#include "core/base/math.h"

namespace tw {

using Cells = glm::ivec2;

// Gradient noise (Perlin 1985), within about ±1.
float noise(Vec2 uv, Cells cells, unsigned seed);

// Octaves of it, each twice as fine and a little over half as strong.
float fractal_noise(Vec2 uv, Cells cells, int octaves, unsigned seed);

// Cellular noise (Worley 1996). Distances are in cells.
struct Cell {
    Vec2 offset;   // From the nearest site.
    float edge;    // About twice the distance to the cell's border.
    float random;  // In (0, 1), and constant over the cell.
};

Cell cell_noise(Vec2 uv, Cells cells, unsigned seed);

}  // namespace tw
