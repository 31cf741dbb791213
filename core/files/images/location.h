// Cameras and phones note in a photograph where it was taken.
#pragma once

#include <string>

namespace tw {

// A JPEG, PNG, WebP or TIFF file with its GPS position blanked, in both EXIF and XMP. Its pixels,
// orientation and credits stay.
std::string without_location(std::string file);

}  // namespace tw
