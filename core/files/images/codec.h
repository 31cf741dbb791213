// Reads images of any format.
#pragma once

#include <string>

#include "core/base/image/image.h"
#include "core/base/image/mipmaps.h"
#include "core/base/image/panorama.h"
#include "core/base/result.h"
#include "core/document/file_kinds.h"

namespace tw {

// Of any depth. A photograph is turned upright.
Result<Image> decode_image(std::string_view bytes, PixelMeaning meaning = PixelMeaning::colour);

// A Radiance HDR or OpenEXR file.
Result<Grid<Vec3>> decode_radiance(std::string_view bytes);

inline Result<Panorama> decode_panorama(std::string_view bytes) {
    const Result<Grid<Vec3>> whole = decode_radiance(bytes);
    return whole ? panorama_of(*whole) : whole.error();
}

}  // namespace tw
