#include "core/files/images/image_file.h"

#include "core/base/limits.h"
#include "core/files/images/codec.h"

namespace tw {

namespace {

template <class Picture, class Decode>
Result<Picture> load(const Path& path, Decode decode) {
    const Result<std::string> bytes = read_file(path, kMostImageBytes);
    if (!bytes) return bytes.error();
    Result<Picture> image = decode(*bytes);
    if (!image) return fail("cannot read {}: {}", path.string(), image.error().message);
    return image;
}

}  // namespace

Result<Image> load_image(const Path& path, PixelMeaning meaning) {
    return load<Image>(path, [&](std::string_view bytes) { return decode_image(bytes, meaning); });
}

Result<Panorama> load_panorama(const Path& path) {
    return load<Panorama>(path, decode_panorama);
}

}  // namespace tw
