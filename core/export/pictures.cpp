#include "core/export/pictures.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/image/png.h"

namespace tw {

void encode_pictures(std::span<Picture> pictures, const Output& output) {
    const int most = output.options.texture_side().value_or(kMostImageSide);
    for_each_chunk(pictures.size(), 1, [&](Chunk one) {
        if (output.stopped()) return;
        Picture& picture = pictures[one.index];
        // The mipmaps keep the leaves' cover, which plain scaling would not.
        const std::vector<Image>& levels = picture.texture->levels;
        const Image& image = *std::find_if(
            levels.begin(), levels.end() - 1,
            [&](const Image& level) { return std::max(level.width, level.height) <= most; });
        // A baked normal map keeps depth in its alpha, which others would take for transparency.
        picture.png = picture.texture->kind == Texels::cut_out ? encode_png(image)
                                                               : encode_png(opaque(image));
    });
}

}  // namespace tw
