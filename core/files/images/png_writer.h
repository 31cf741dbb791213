// Writes PNG files, with the text that they can carry.
#pragma once

#include <string>

#include "core/base/image/image.h"

namespace tw {

// Unless `note` is empty, it is stored as UTF-8 under `keyword`, ahead of the pixels.
std::string encode_png(const Image& image, std::string_view keyword = {},
                       std::string_view note = {});

// Leaves the alpha out.
std::string encode_opaque_png(const Image& image);

// With no alpha if it is opaque, as some importers blend whatever has one.
std::string encode_texture_png(const Image& image);

}  // namespace tw
