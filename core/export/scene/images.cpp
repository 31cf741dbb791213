#include "core/export/scene/images.h"

#include <bit>

#include "core/base/geometry/material.h"
#include "core/base/jobs.h"
#include "core/files/images/png_writer.h"
#include "core/files/images/webp_writer.h"
#include "core/files/zip.h"

namespace tw {
namespace {

// The standard materials of other programs let no light through a leaf, which leaves a crown dark
// and cold. Adding that light to the leaf's colour gives the crown the viewport's mean colour.
Vec3 with_light_let_through(Vec3 own, float translucency) {
    return own + own * glow_of(own, translucency) * (1.F - own);
}

Image with_light_let_through(Image image, float translucency) {
    std::array<Colour, 256> brighter{};
    for (std::size_t value = 0; value < brighter.size(); ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        brighter[value] =
            to_srgb(with_light_let_through(to_linear(Colour{byte, byte, byte}), translucency));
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

// Whatever lies below the mean height is shaded.
Image as_cavity(Image heights) {
    double sum = 0;
    for (const Pixel& pixel : heights.cells) sum += to_unit(pixel.colour.r);
    const auto mean = static_cast<float>(sum / static_cast<double>(heights.cells.size()));
    for (Pixel& pixel : heights.cells) {
        const std::uint8_t open =
            to_byte(std::max(1 - 2.5F * (mean - to_unit(pixel.colour.r)), 0.3F));
        pixel = {{open, open, open}, 255};
    }
    return heights;
}

Image as_grey(Image image, const Image& blurred) {
    for (int cell = 0; Pixel & pixel : image.cells) {
        const Vec3 around =
            to_linear(blurred.nearest(image.uv_of(cell % image.width, cell / image.width)).colour);
        pixel.colour = to_srgb(
            Vec3(saturate(glm::length(to_linear(pixel.colour)) / (glm::length(around) + 1e-6F))));
        ++cell;
    }
    return image;
}

Image with_green_down(Image normals) {
    for (Pixel& pixel : normals.cells) pixel.colour.g = 255 - pixel.colour.g;
    return normals;
}

// An alpha that is only tested needs few levels.
WebpQuality quality_for(const ExportImage& image) {
    constexpr WebpQuality kOfColour{64, 5};
    constexpr WebpQuality kOfNormals{60};
    constexpr WebpQuality kOfNormalsWithDepth{60, 75, true};
    constexpr WebpQuality kOfMask{60, 50};
    if (image.form == ExportImage::Form::whole) return kOfNormalsWithDepth;
    if (image.form != ExportImage::Form::plain && image.form != ExportImage::Form::grey)
        return kOfMask;
    return image.texture->kind == Texels::normals ? kOfNormals : kOfColour;
}

// A picture that takes many bytes is a busy one, which hides the errors of a lower quality.
std::string encode_small_webp(const Image& image, WebpQuality quality) {
    constexpr float kMostBytes = 700e3;  // Up to so many texels, and more in proportion.
    constexpr float kTexels = 4096 * 2048;
    constexpr float kLeastQuality = 20;
    std::string bytes = encode_webp(image, quality);
    const float room = kMostBytes * std::max(static_cast<float>(image.cells.size()) / kTexels, 1.F);
    const float share = room / static_cast<float>(bytes.size());
    if (share >= 1) return bytes;
    // The size goes about as the root of the quality.
    quality.colour = std::max(quality.colour * square(share), kLeastQuality);
    return encode_webp(image, quality);
}

}  // namespace

// The mipmaps keep the leaves' cover, which plain scaling would not.
const Image& ExportImage::fitting() const {
    return *std::find_if(texture->mips.begin(), texture->mips.end() - 1, [&](const Image& mip) {
        return std::max(mip.width, mip.height) <= most_side;
    });
}

std::string ExportImage::unique_file_name(const Path& mesh) const {
    const std::span<const Pixel> cells = fitting().cells;
    const std::uint32_t hash =
        checksum_of({reinterpret_cast<const char*>(cells.data()), cells.size_bytes()}) ^
        std::bit_cast<std::uint32_t>(translucency.value_or(0)) ^ static_cast<std::uint32_t>(form);
    return with_suffix(file_name(mesh), fmt::format(".{:08x}", hash)).string();
}

const Image& ExportImage::blurred() const {
    constexpr int kSide = 32;
    return ExportImage{"", texture, kSide}.fitting();
}

Vec3 ExportImage::colour_near(Vec2 uv) const {
    return with_light_let_through(to_linear(blurred().nearest(glm::fract(uv)).colour),
                                  translucency.value_or(0));
}

Image ExportImage::pixels() const {
    switch (form) {
        case Form::opacity:
            return texture->kind == Texels::normals ? opaque(as_opacity(fitting()))
                                                    : as_opacity(fitting());
        case Form::veining: return as_opacity(fitting());
        case Form::cavity: return as_cavity(fitting());
        case Form::grey: return as_grey(fitting(), blurred());
        case Form::whole: return fitting();
        case Form::plain: break;
    }
    if (translucency) return with_light_let_through(fitting(), *translucency);
    // A baked normal map keeps depth in its alpha, which others would take for transparency.
    return texture->kind == Texels::cut_out ? fitting() : opaque(fitting());
}

std::string ExportImage::encoded() const {
    if (is_webp) return encode_small_webp(pixels(), quality_for(*this));
    if (is_green_down) return encode_opaque_png(with_green_down(pixels()));
    const bool is_as_stored = form == Form::plain && !translucency;
    if (!is_as_stored) return encode_texture_png(pixels());
    return texture->kind == Texels::cut_out ? encode_texture_png(fitting())
                                            : encode_opaque_png(fitting());
}

std::string ImageEncoder::encoded(const ExportImage& image) {
    if (!image.is_shared) return image.encoded();
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& [known, bytes] : known_) {
            if (known == image) return bytes;
        }
    }
    std::string bytes = image.encoded();
    const std::scoped_lock lock(mutex_);
    // One of that name that is not the same will not be asked for again.
    std::erase_if(known_, [&](const auto& known) { return known.first.name == image.name; });
    known_.emplace_back(image, bytes);
    return bytes;
}

std::vector<std::string> ImageEncoder::encode(std::span<const ExportImage> images,
                                              const Progress& progress) {
    std::vector<std::string> files(images.size());
    for_each_chunk(images.size(), 1, [&](Chunk one) {
        if (!progress.cancelled()) files[one.index] = encoded(images[one.index]);
    });
    return files;
}

}  // namespace tw
