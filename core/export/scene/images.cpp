#include "core/export/scene/images.h"

#include "core/base/jobs.h"
#include "core/image/png.h"

namespace tw {
namespace {

// The standard materials of other programs let no light through a leaf, which leaves a crown dark
// and cold. Adding that light to the leaf's colour gives the crown the viewport's mean colour.
Image with_light_let_through(Image image, float translucency) {
    const Vec3 gain = 1.F + translucency * Vec3(1.15F, 0.95F, 0);
    std::array<Colour, 256> brighter{};
    for (std::size_t value = 0; value < brighter.size(); ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        const Vec3 own = to_linear(Colour{byte, byte, byte});
        brighter[value] = to_srgb(own * gain / (1.F + own * (gain - 1.F)));
    }
    for (auto& [colour, alpha] : image.cells)
        colour = {brighter[colour.r].r, brighter[colour.g].g, brighter[colour.b].b};
    return image;
}

// Blender reads a mask's alpha, three.js its green, and most others its brightness.
Image as_opacity(Image image) {
    for (auto& [colour, alpha] : image.cells) colour = {alpha, alpha, alpha};
    return image;
}

Image pixels_of(const ExportImage& image) {
    // The mipmaps keep the leaves' cover, which plain scaling would not.
    const std::vector<Image>& mips = image.texture->mips;
    const Image& fitting = *std::find_if(mips.begin(), mips.end() - 1, [&](const Image& mip) {
        return std::max(mip.width, mip.height) <= image.most_side;
    });
    if (image.is_opacity)
        return image.texture->kind == Texels::normals ? opaque(as_opacity(fitting))
                                                      : as_opacity(fitting);
    if (image.translucency) return with_light_let_through(fitting, *image.translucency);
    // A baked normal map keeps depth in its alpha, which others would take for transparency.
    return image.texture->kind == Texels::cut_out ? fitting : opaque(fitting);
}

}  // namespace

std::vector<std::string> encode_images(std::span<const ExportImage> images,
                                       const Progress& progress) {
    std::vector<std::string> pngs(images.size());
    for_each_chunk(images.size(), 1, [&](Chunk one) {
        if (!progress.cancelled()) pngs[one.index] = encode_png(pixels_of(images[one.index]));
    });
    return pngs;
}

}  // namespace tw
