// The textures that shaders repeat for detail. Each is painted when it is first asked for.
#pragma once

#include "core/base/image/mipmaps.h"

namespace tw {

// Red and green are broad, for clouds and patches; blue is fine; alpha is round heaps.
const std::shared_ptr<const Texture>& noise_tile();

// Red and green are the tone and height of leaf litter, and blue and alpha those of gravel.
const std::shared_ptr<const Texture>& ground_cover_tile();

// What the weather leaves on an organ. Red is its tone, green its height, and blue where it has
// been rubbed.
const std::shared_ptr<const Texture>& patina_tile();

}  // namespace tw
