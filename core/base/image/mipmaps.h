// Prepares images for filtering, so that cut-outs gain no fringe and keep their cover at range.
#pragma once

#include <memory>

#include "core/base/image/image.h"

namespace tw {

// `data` is four numbers that have nothing to do with colour.
enum class Texels { colour, cut_out, normals, data };

// An image with its ever smaller copies.
struct Texture {
    Texels kind;
    std::vector<Image> mips;

    const Image& image() const { return mips[0]; }
};

// A cut-out's mips stop at `least_side`, before the pictures in an atlas run together.
Texture make_texture(Image image, Texels kind, int least_side = 1);
inline std::shared_ptr<const Texture> shared_texture(Image image, Texels kind, int least_side = 1) {
    return std::make_shared<Texture>(make_texture(std::move(image), kind, least_side));
}

// Gives each fully transparent pixel the colour of the visible ones nearest to it.
void bleed_colours(Image& image);

// Of what is visible, in linear light.
Vec3 mean_colour(const Texture& texture);

// The share of pixels that pass an alpha test at one half.
float coverage(const Image& image);

// Filters in linear light, weighted by alpha.
Image resized(const Image& image, int width, int height);

}  // namespace tw
