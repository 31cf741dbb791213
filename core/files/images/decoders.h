// The readers of single formats, for codec.cpp. Each gives its rows as stored, and checks the size
// before it allocates.
#pragma once

#include "core/base/image/image.h"
#include "core/base/limits.h"
#include "core/base/result.h"

namespace tw {

struct StoredImage {
    Image pixels;
    int orientation = 1;  // As EXIF numbers them.
};

inline Result<> check_image_size(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > kMostImageSide)
        return fail("at {}x{} pixels it is past the limit of {} a side", width, height,
                    kMostImageSide);
    if (std::min(width, height) < 1) return fail("the image is damaged or cut short");
    return {};
}

// For a format that stores linear light.
inline Pixel pixel_of(Vec4 value, PixelMeaning meaning) {
    const Colour colour = meaning == PixelMeaning::colour
                              ? to_srgb(Vec3(value))
                              : Colour{to_byte(value.x), to_byte(value.y), to_byte(value.z)};
    return {colour, to_byte(value.w)};
}

Result<StoredImage> decode_png(std::string_view bytes);
Result<StoredImage> decode_tiff(std::string_view bytes, PixelMeaning meaning);
Result<StoredImage> decode_webp(std::string_view bytes);
// Alpha is straight, and every number is finite and not negative.
Result<Grid<Vec4>> decode_exr(std::string_view bytes);

}  // namespace tw
