// Reads a picture from disk.
#pragma once

#include "core/base/image/panorama.h"
#include "core/files/files.h"
#include "core/files/images/codec.h"

namespace tw {

// In both, a fault names the file.
Result<Image> load_image(const Path& path, PixelMeaning meaning = PixelMeaning::colour);
Result<Panorama> load_panorama(const Path& path);

}  // namespace tw
