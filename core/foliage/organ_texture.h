// How every organ's picture becomes a texture.
#pragma once

#include "core/base/image/mipmaps.h"

namespace tw {

inline constexpr int kLeastOrganMip = 16;

inline std::shared_ptr<const Texture> organ_texture(Image image, Texels kind) {
    return shared_texture(std::move(image), kind, kLeastOrganMip);
}

}  // namespace tw
