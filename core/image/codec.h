// Image files, through stb.
#pragma once

#include <string>

#include "core/base/result.h"
#include "core/image/image.h"

namespace tw {

// PNG, JPEG, TGA or BMP, of any depth.
Result<Image> decode_image(std::string_view bytes);

std::string encode_png(const Image& image);

// Filters in linear light, weighted by alpha.
Image resized(const Image& image, int width, int height);

}  // namespace tw
