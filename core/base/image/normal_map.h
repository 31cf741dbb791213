// Tangent-space normal maps, green up, as OpenGL and Blender read them.
#pragma once

#include "core/base/image/image.h"

namespace tw {

// `heights` tiles; `depth` is the rise from 0 to 1 as a share of its width.
Image normal_map_of_heights(const Grid<float>& heights, float depth);

// White is high.
Image normal_map_of_brightness(const Image& image, float relief);

// A grey image is taken as heights and a blue one as normals already. `relief` scales either.
Image normal_map_of_image(const Image& bump, float relief);

// Flips the green of a map made for DirectX, which is told by its slopes and not by its name.
Image with_green_up(Image normals);

// The depth of bark at a relief of 1.
inline constexpr float kUsualDepth = 0.03F;

}  // namespace tw
