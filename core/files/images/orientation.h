// Cameras store a photograph as the sensor lay, and note in EXIF which way is up.
#pragma once

#include <string_view>

#include "core/base/image/image.h"

namespace tw {

// From 1, which is upright, to 8.
int orientation_in_jpeg(std::string_view file);
int orientation_in_exif(std::string_view chunk);

// `image` as a viewer would show it.
Image stood_upright(Image image, int orientation);

}  // namespace tw
