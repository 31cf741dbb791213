// Reads and scales images, through stb.
#pragma once

#include <string>

#include "core/base/result.h"
#include "core/image/image.h"

namespace tw {

// PNG, JPEG, TGA or BMP, of any depth. A photograph is turned upright.
Result<Image> decode_image(std::string_view bytes);

// A Radiance HDR file, whose size has been checked.
Result<Grid<Vec3>> decode_radiance(std::string_view bytes);

// Filters in linear light, weighted by alpha.
Image resized(const Image& image, int width, int height);

}  // namespace tw
