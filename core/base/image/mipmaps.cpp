#include "core/base/image/mipmaps.h"

#include <stb_image_resize.h>

#include <array>

#include "core/base/image/paint.h"
#include "core/base/lanes.h"

namespace tw {
namespace {

constexpr int kHalfAlpha = 128;

template <bool IsNormals>
Pixel mean_of_four(const std::array<Pixel, 4>& pixels) {
    Vec3 sum(0);
    float weights = 0;
    int alpha = 0;
    for (const Pixel& pixel : pixels) {
        const float weight = to_unit(pixel.alpha) + 1e-4F;
        sum += weight * (IsNormals ? decode_normal(pixel.colour) : to_linear(pixel.colour));
        weights += weight;
        alpha += pixel.alpha;
    }
    // Rounding up keeps a lone visible pixel visible all the way down.
    return {IsNormals ? encode_normal(unit_or(sum, {0, 0, 1})) : to_srgb(sum / weights),
            static_cast<std::uint8_t>((alpha + 3) / 4)};
}

Pixel mean_of_data(const std::array<Pixel, 4>& pixels) {
    glm::ivec4 sum(2);
    for (const auto& [colour, alpha] : pixels)
        sum += glm::ivec4(colour.r, colour.g, colour.b, alpha);
    const glm::u8vec4 mean(sum / 4);
    return {{mean.x, mean.y, mean.z}, mean.w};
}

void halve_row(const Image& image, Texels kind, int y, Image& half) {
    const Pixel* lower = &image.at(0, 2 * y);
    const Pixel* upper = &image.clamped(0, 2 * y + 1);
    for (int x = 0; x < half.width; ++x) {
        const int left = 2 * x;
        const int right = std::min(left + 1, image.width - 1);
        const std::array pixels{lower[left], lower[right], upper[left], upper[right]};
        half.at(x, y) = kind == Texels::data      ? mean_of_data(pixels)
                        : kind == Texels::normals ? mean_of_four<true>(pixels)
                                                  : mean_of_four<false>(pixels);
    }
}

Image halved(const Image& image, Texels kind) {
    Image half((image.width + 1) / 2, (image.height + 1) / 2);
    for_each_chunk(half.height, 16, [&](Chunk rows) {
        for (std::size_t y = rows.begin; y < rows.end; ++y)
            vectorised<halve_row>(image, kind, static_cast<int>(y), half);
    });
    return half;
}

// After Castaño, "Computing Alpha Mipmaps" (2010): scales alpha until as much passes the test.
void restore_coverage(Image& mip, float wanted) {
    // What is tested is alpha filtered between texels, which shrinks fine detail.
    std::array<int, 256> counts{};
    for (int y = 0; y < mip.height; ++y) {
        for (int x = 0; x < mip.width; ++x) {
            const int across = (x + y) % 2 * 2 - 1;
            const int up = (x / 2 + y) % 2 * 2 - 1;
            ++counts[(9 * mip.at(x, y).alpha + 3 * mip.clamped(x + across, y).alpha +
                      3 * mip.clamped(x, y + up).alpha + mip.clamped(x + across, y + up).alpha) /
                     16];
        }
    }
    const float target = wanted * static_cast<float>(mip.cells.size());
    int cut = 255;
    for (int passed = counts[cut];
         cut > 1 && static_cast<float>(2 * passed + counts[cut - 1]) <= 2 * target;) {
        passed += counts[--cut];
    }
    const float scale = (kHalfAlpha - 0.5F) / (static_cast<float>(cut) - 0.5F);
    for (Pixel& pixel : mip.cells) pixel.alpha = to_byte(to_unit(pixel.alpha) * scale);
}

}  // namespace

float coverage(const Image& image) {
    const auto passed =
        std::ranges::count_if(image.cells, [](Pixel pixel) { return pixel.alpha >= kHalfAlpha; });
    return static_cast<float>(passed) / static_cast<float>(image.cells.size());
}

Vec3 mean_colour(const Texture& texture) {
    Vec4 sum(0, 0, 0, 1e-6F);
    for (const Pixel& pixel : texture.mips.back().cells)
        sum += Vec4(to_linear(pixel.colour), 1) * to_unit(pixel.alpha);
    return Vec3(sum) / sum.w;
}

Texture make_texture(Image image, Texels kind, int least_side) {
    Texture texture{kind, {}};
    texture.mips.push_back(std::move(image));
    for (;;) {
        const Image& last = texture.mips.back();
        const int width = std::max(last.width / 2, 1);
        const int height = std::max(last.height / 2, 1);
        if (std::max(last.width, last.height) / 2 < least_side) break;
        // OpenGL rounds the sizes of mips down.
        Image half = halved(last, kind);
        if (half.width != width || half.height != height)
            half = paint(width, height, [&](int x, int y) {
                return half.nearest((Vec2(x, y) + 0.5F) / Vec2(width, height));
            });
        texture.mips.push_back(std::move(half));
    }
    if (kind == Texels::cut_out) {
        const float wanted = coverage(texture.image());
        for (std::size_t mip = 1; mip < texture.mips.size(); ++mip)
            restore_coverage(texture.mips[mip], wanted);
    }
    return texture;
}

void bleed_colours(Image& image) {
    if (image.width == 1 && image.height == 1) return;
    Image coarse = halved(image, Texels::colour);
    bleed_colours(coarse);
    for_each_cell(image, [&](int x, int y) {
        if (image.at(x, y).alpha == 0) image.at(x, y).colour = coarse.at(x / 2, y / 2).colour;
    });
}

Image resized(const Image& image, int width, int height) {
    Image out(width, height);
    stbir_resize_uint8_srgb(reinterpret_cast<const unsigned char*>(image.cells.data()), image.width,
                            image.height, 0, reinterpret_cast<unsigned char*>(out.cells.data()),
                            width, height, 0, 4, 3, 0);
    return out;
}

}  // namespace tw
