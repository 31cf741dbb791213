#include "core/foliage/blades/leaf_atlas.h"

#include <array>

#include "core/base/image/mipmaps.h"
#include "core/base/image/noise.h"
#include "core/base/image/paint_lanes.h"

namespace tw {
namespace {

struct Colouring {
    Vec3 tint;         // At full variation.
    Vec3 autumn_tint;  // Likewise, in autumn.
    float lead;        // How much earlier than the rest it turns.
};

constexpr std::array<Colouring, 4> kColourings{{
    {{1, 1, 1}, {1, 1, 1}, 0},
    {{1.65F, 1.4F, 0.85F}, {1.15F, 1.55F, 1}, 0.14F},
    {{0.5F, 0.62F, 0.8F}, {0.85F, 0.45F, 0.6F}, -0.14F},
    {{0.85F, 1, 1.35F}, {1, 0.85F, 0.8F}, 0.05F},
}};

float luminance(Vec3 colour) {
    return glm::dot(colour, Vec3(0.2126F, 0.7152F, 0.0722F));
}

// Takes a summer colour to its place in the year.
class Palette {
public:
    explicit Palette(const LayerSpec& layer)
        : season_(is_green(layer.organ.kind) ? layer.life : Season()),
          variation_(layer.look.variation),
          autumn_(to_linear(layer.look.autumn_colour)) {}

    // `patch` is noise, by which autumn spreads across a leaf.
    Vec3 colour(Vec3 summer, float shade, const Colouring& colouring, float patch) const {
        Vec3 colour = summer * mix(Vec3(1), colouring.tint, variation_);
        if (season_.spring > 0)
            colour *= mix(Vec3(1), Vec3(2.1F, 1.65F, 0.9F),
                          season_.spring * (1 - saturate(2 * luminance(summer))));
        if (season_.autumn > 0) {
            const float age = season_.autumn * (1 + 2 * colouring.lead + 0.5F * patch);
            colour = mix(colour, autumn_ * mix(Vec3(1), colouring.autumn_tint, variation_),
                         smoothstep(0.05F, 0.5F, age));
            colour = mix(colour, withered_, 0.8F * smoothstep(0.65F, 1.15F, age));
        }
        return colour * shade;
    }

private:
    Season season_;
    float variation_;
    Vec3 autumn_;
    Vec3 withered_ = to_linear(rgb(0x7a5230));
};

// `shade(x, y, colouring, patch)` gives one pixel of one quarter.
template <class Shade>
Image paint_atlas(int side, Shade shade) {
    const Grid<float> patches =
        paint_in_lanes(side, [](Vec2 uv) { return fractal_noise(uv, {3, 4}, 3, 91); });
    Image atlas(2 * side, 2 * side);
    for_each_row(side, [&](int y) {
        for (int colouring = 0; colouring < std::ssize(kColourings); ++colouring) {
            const float* const own = &patches.at(0, colouring < 2 ? y : side - 1 - y);
            Pixel* const row = &atlas.at(colouring % 2 * side, colouring / 2 * side + y);
            for (int x = 0; x < side; ++x)
                row[x] =
                    shade(x, y, kColourings[colouring], own[colouring % 2 == 0 ? x : side - 1 - x]);
        }
    });
    return atlas;
}

}  // namespace

Image colour_leaf_mask(const LayerSpec& layer, const LeafMask& mask) {
    const LeafLook& look = layer.look;
    const Palette palette(layer);
    const Vec3 green = to_linear(look.colour);
    const Vec3 vein = to_linear(look.vein_colour);
    const Vec3 wood = to_linear(layer.twig_colour);
    const Vec3 dead = to_linear(rgb(0x6e5530));
    // Clear texels are coloured like the rest, so filtering draws no fringe from them.
    return paint_atlas(mask.width, [=, &mask](int x, int y, const Colouring& colouring,
                                              float patch) {
        const LeafTexel& texel = mask.at(x, y);
        const Vec3 blade =
            palette.colour(green, texel.shade * (1 + 0.2F * patch), colouring, patch);
        const Vec3 veined = mix(blade, vein, saturate(texel.vein * look.veins));
        return Pixel{to_srgb(mix(mix(veined, dead * texel.shade, texel.dead), wood, texel.wood)),
                     to_byte(texel.cover)};
    });
}

Image colour_leaf_image(const LayerSpec& layer, std::span<const Image> pictures) {
    const int side = layer.look.resolution;
    std::vector<Image> leaves;
    double brightness = 0;
    for (const Image& picture : pictures.first(std::min(pictures.size(), kColourings.size()))) {
        bleed_colours(leaves.emplace_back(resized(picture, side, side)));
        for (const Pixel& pixel : leaves.back().cells)
            brightness += luminance(to_linear(pixel.colour));
    }
    const float mean =
        static_cast<float>(brightness /
                           static_cast<double>(leaves.size() * leaves[0].cells.size())) +
        1e-4F;
    const Palette palette(layer);
    return paint_atlas(side, [&](int x, int y, const Colouring& colouring, float patch) {
        const Image& leaf = leaves[(&colouring - kColourings.data()) % leaves.size()];
        const Vec3 own = to_linear(leaf.at(x, y).colour);
        const float shade = std::max(luminance(own) / mean, 1e-4F);
        return Pixel{to_srgb(palette.colour(own / shade, shade, colouring, patch)),
                     leaf.at(x, y).alpha};
    });
}

}  // namespace tw
