#include "core/io/image_file.h"

#include "core/base/limits.h"
#include "core/image/codec.h"

namespace tw {

Result<Image> load_image(const Path& path) {
    const Result<std::string> bytes = read_file(path, kMostImageBytes);
    if (!bytes) return bytes.error();
    Result<Image> image = decode_image(*bytes);
    if (!image) return fail("cannot read {}: {}", path.string(), image.error().message);
    return image;
}

}  // namespace tw
