#include "core/foliage/blades/leaf_atlas.h"

#include "core/base/image/mipmaps.h"
#include "core/base/image/noise.h"
#include "core/base/image/paint.h"
#include "core/base/image/paint_lanes.h"
#include "core/base/key.h"
#include "core/foliage/blades/pigments.h"

namespace tw {
namespace {

float luminance(Vec3 colour) {
    return glm::dot(colour, Vec3(0.2126F, 0.7152F, 0.0722F));
}

// `shade(x, y, colouring, patch)` gives one pixel of one quarter. `patch` is noise.
template <class Shade>
Image paint_atlas(int side, Shade shade) {
    const Grid<float> patches =
        paint_in_lanes(side, [](Vec2 uv) { return fractal_noise(uv, {3, 4}, 3, 91); });
    Image atlas(2 * side, 2 * side);
    for_each_row(side, [&](int y) {
        for (int colouring = 0; colouring < kColourings; ++colouring) {
            const float* const own = &patches.at(0, colouring < 2 ? y : side - 1 - y);
            Pixel* const row = &atlas.at(colouring % 2 * side, colouring / 2 * side + y);
            for (int x = 0; x < side; ++x)
                row[x] = shade(x, y, colouring, own[colouring % 2 == 0 ? x : side - 1 - x]);
        }
    });
    return atlas;
}

std::vector<Pigments> pigments_of(const LayerSpec& layer, Vec3 summer) {
    std::vector<Pigments> all;
    all.reserve(kColourings);
    for (int colouring = 0; colouring < kColourings; ++colouring)
        all.emplace_back(layer, summer, static_cast<Colouring>(colouring));
    return all;
}

// Specks are too small to be known again on another leaf. The viewport adds spots and holes.
void add_speck(const LeafMask& mask, glm::ivec2 corner, Key key, Image& atlas) {
    constexpr Vec3 kSpeck{0.08F, 0.06F, 0.02F};
    const Vec2 middle(unit_field(key, 0) - 0.5F, unit_field(key, 1));
    const float radius = mix(0.004F, 0.012F, square(unit_field(key, 2)));
    Window{0.5F, 0, 1}.stamp(
        mask.width, middle, middle, radius, [&](int x, int y, float apart, float /*t*/) {
            auto& colour = atlas.at(corner.x + x, corner.y + y).colour;
            colour = to_srgb(
                mix(to_linear(colour), kSpeck, 0.7F * smoothstep(radius, radius / 2, apart)));
        });
}

// A flush of another colour, and a dry edge within a yellow one. The last cell is the driest.
Vec3 with_markings(Vec3 blade, const LayerSpec& layer, const LeafTexel& texel, float along,
                   float patch, int cell) {
    constexpr Vec3 kYellowed{0.14F, 0.13F, 0.025F};
    constexpr Vec3 kDried{0.07F, 0.05F, 0.028F};
    const LeafLook& look = layer.look;
    const bool is_leaf = layer.organ.kind == OrganKind::leaf;
    // Variegation ends sharply, in streaks between the veins.
    const float softness = is_leaf && look.flush > 0 ? 0.04F : 0.2F;
    const float from = (look.flush > 0 ? 1 - texel.rim : along) + 0.22F * patch +
                       0.5F * (texel.shade - 1) +
                       (is_leaf ? 0.03F * static_cast<float>(cell - 1) : 0);
    if (look.flush != 0)
        blade = mix(blade, to_linear(look.flush_colour) * texel.shade,
                    smoothstep(softness, -softness, from - std::abs(look.flush)));
    if (!is_leaf || look.browning == 0) return blade;
    const float depth = 0.06F * look.browning * static_cast<float>(cell * cell) *
                        std::max(2.6F * patch + 0.7F * along - 0.2F, 0.F);
    const float inside = (1.004F - texel.rim) / (depth + 1e-6F);
    return mix(mix(blade, kYellowed, 0.7F * smoothstep(1.9F, 0.8F, inside)), kDried * texel.shade,
               smoothstep(1.1F, 0.8F, inside));
}

}  // namespace

Image colour_leaf_mask(const LayerSpec& layer, const LeafMask& mask, int cell) {
    constexpr std::array kTones{Vec3(1), Vec3(0.72F, 0.8F, 0.9F), Vec3(1.25F, 1.12F, 0.9F),
                                Vec3(0.95F, 0.93F, 1.1F)};
    constexpr float kMostSpecks = 300;
    const LeafLook& look = layer.look;
    const bool is_leaf = layer.organ.kind == OrganKind::leaf && !layer.is_solid();
    const std::vector<Pigments> pigments = pigments_of(layer, to_linear(look.colour));
    const Vec3 tone =
        is_leaf ? mix(Vec3(1), kTones.at(cell), std::min(2 * look.variation, 1.F)) : Vec3(1);
    // The last has had the worst of the weather, and is dry at its edge.
    const float dry_from = is_leaf && cell == kBladeCells - 1 && layer.organ.wear > 0
                               ? 1.07F - 0.5F * std::sqrt(layer.organ.wear)
                               : kHuge;
    const bool is_marked = layer.is_outlined() && (look.flush != 0 || look.browning > 0);
    const float strength = look.veins * (is_leaf ? 0.9F : 1);
    const Vec3 vein = to_linear(look.vein_colour);
    const Vec3 wood = to_linear(layer.twig_colour);
    const Vec3 dead = to_linear(is_leaf ? rgb(0x40331f) : rgb(0x6e5530));
    // Clear texels are coloured like the rest, so filtering draws no fringe from them.
    Image atlas = paint_atlas(mask.width, [&](int x, int y, int colouring, float patch) {
        const LeafTexel& texel = mask.at(x, y);
        Vec3 blade =
            pigments[colouring].colour_at(texel.exposure + 0.4F * patch) * (tone * texel.shade);
        if (is_marked) blade = with_markings(blade, layer, texel, mask.uv_of(x, y).y, patch, cell);
        const float dryness =
            std::max(texel.dead, 0.8F * saturate(12 * (texel.exposure + 0.5F * patch - dry_from)));
        const Vec3 veined = mix(blade, vein, saturate(texel.vein * strength));
        return Pixel{to_srgb(mix(mix(veined, dead * texel.shade, dryness), wood, texel.wood)),
                     to_byte(texel.cover)};
    });
    for (int colouring = 0; colouring < kColourings && is_leaf; ++colouring) {
        const Key key = derive(cell, 10, colouring);
        const int count = round_to_int(kMostSpecks * layer.organ.wear * square(unit_field(key, 0)));
        for (int index = 0; index < count; ++index)
            add_speck(mask, glm::ivec2(colouring % 2, colouring / 2) * mask.width,
                      derive(key, 0, index), atlas);
    }
    return atlas;
}

Image relief_of(const LeafMask& mask) {
    constexpr float kShadeOfVein = 0.88F;
    constexpr float kSteps = 40;  // Fewer make a smaller file.
    return paint(mask.width, mask.height, [&](int x, int y) {
        const LeafTexel& texel = mask.at(x, y);
        const Vec2 slope = texel.cover > 0 ? glm::round(texel.slope * kSteps) / kSteps : Vec2(0);
        return Pixel{
            encode_normal(glm::normalize(Vec3(-slope, 1))),
            to_byte(1 - kShadeOfVein * saturate(std::sqrt(texel.vein) * texel.cover + texel.wood))};
    });
}

Image colour_leaf_image(const LayerSpec& layer, std::span<const Image> pictures) {
    const int side = layer.look.resolution;
    std::vector<Image> leaves;
    Vec4 sum(1e-4F);
    for (const Image& picture :
         pictures.first(std::min<std::size_t>(pictures.size(), kColourings))) {
        bleed_colours(leaves.emplace_back(resized(picture, side, side)));
        for (const Pixel& pixel : leaves.back().cells) sum += Vec4(to_linear(pixel.colour), 1);
    }
    const Vec3 mean = Vec3(sum) / sum.w + 1e-4F;
    const std::vector<Pigments> pigments = pigments_of(layer, mean);
    // Its own markings fade with its chlorophyll.
    const float fading = is_green(layer.organ.kind) ? smoothstep(0, 0.5F, layer.life.autumn) : 0;
    return paint_atlas(side, [&](int x, int y, int colouring, float patch) {
        const Pixel pixel = leaves[colouring % leaves.size()].at(x, y);
        const Vec3 own = to_linear(pixel.colour);
        const Vec3 markings = mix(own / mean, Vec3(luminance(own) / luminance(mean)), fading);
        return Pixel{to_srgb(markings * pigments[colouring].colour_at(0.5F + fading * patch)),
                     pixel.alpha};
    });
}

}  // namespace tw
