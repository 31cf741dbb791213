// Where the blades of grass stand: on square grids that follow the camera, each twice as wide and
// sparse as the last.
#pragma once

#include "render/shot.h"

namespace tw {

struct GrassGrid {
    Vec2 centre;
    float width;
    int side;  // In blades.
    float blade_scale;
    bool is_near;  // Its blades bend, and some are flowers.
    // The vertices of the blades that may be in view, as a run for each row.
    std::vector<GLint> first_corners;
    std::vector<GLsizei> corner_counts;
};

std::vector<GrassGrid> grass_grids(const Shot& shot);

}  // namespace tw
