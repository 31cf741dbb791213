// Reads a picture from disk.
#pragma once

#include "core/image/image.h"
#include "core/io/files.h"

namespace tw {

// A fault names the file.
Result<Image> load_image(const Path& path);

}  // namespace tw
