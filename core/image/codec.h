// Reads images of any format, and scales them.
#pragma once

#include <string>

#include "core/base/result.h"
#include "core/image/image.h"

namespace tw {

// In order of preference, where a map comes in several formats.
std::vector<std::string> image_extensions();

// Of any depth. A photograph is turned upright.
Result<Image> decode_image(std::string_view bytes, PixelMeaning meaning = PixelMeaning::colour);

// A Radiance HDR or OpenEXR file.
Result<Grid<Vec3>> decode_radiance(std::string_view bytes);

// Filters in linear light, weighted by alpha.
Image resized(const Image& image, int width, int height);

}  // namespace tw
