#include "core/foliage/bodies/skins.h"

#include "core/base/image/noise.h"
#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/foliage/organ_texture.h"

namespace tw {
namespace {

constexpr Vec2 kScalesInPicture(7, 10);
constexpr Vec3 kWax{0.3F, 0.37F, 0.42F};

// How far a point is down the scale that shows there, from 0 in a gap to 1 at its rim.
float scale_height(Vec2 uv) {
    const Vec2 place = uv * kScalesInPicture;
    const Vec2 within = glm::fract(Vec2(place.y + place.x, place.y - place.x));
    return smoothstep(0, 0.8F, std::min(within.x, within.y) * 0.6F + 0.2F * (within.x + within.y)) *
           smoothstep(1, 0.88F, std::max(within.x, within.y));
}

Vec3 fruit_colour(const LayerSpec& layer, Vec2 uv, int quarter) {
    constexpr Vec3 kCalyx{0.03F, 0.02F, 0.01F};
    constexpr Vec3 kPedicel{0.1F, 0.085F, 0.025F};
    constexpr Vec3 kCupScales{0.17F, 0.13F, 0.07F};
    constexpr std::array kBlush{0.25F, 0.5F, -0.2F, 0.05F};
    const bool is_scaly = layer.organ.kind == OrganKind::cone;
    const Vec3 unripe = to_linear(rgb(0x7d9a3a));
    const Vec3 colour = mix(unripe, to_linear(layer.look.colour), layer.life.autumn);
    const Vec3 second =
        mix(unripe * (is_scaly ? 0.3F : 1), to_linear(layer.look.autumn_colour), layer.life.autumn);
    const float streaks = noise(uv, {26, 3}, quarter) + 0.5F * noise(uv, {40, 30}, 9);
    if (is_scaly) return mix(second, colour, saturate(scale_height(uv) + 0.15F * streaks));
    if (uv.y < layer.organ.cup) return kCupScales * (0.35F + scale_height(uv * Vec2(3, 2)));
    // Fruit colours on the side that the sun reached, and not in the hollow of its stalk.
    const float blush =
        smoothstep(-0.9F, 1, kBlush.at(quarter) + 0.6F * std::sin(kTau * uv.x) + 0.3F * streaks) *
        smoothstep(0, 0.05F, uv.y);
    // Its skin has pale pores, and a dry calyx at its far end.
    const float pores = 0.35F * smoothstep(0.5F, 0.7F, noise(uv, {60, 44}, 3));
    const Vec3 skin = mix(mix(second, colour, saturate(blush - pores)), kWax,
                          0.3F * square(layer.look.bloom) * (1 + noise(uv, {5, 4}, 4)));
    const float rough =
        layer.look.speckles * (noise(uv, {44, 50}, 6) + fractal_noise(uv, {4, 6}, 3, quarter));
    return mix(
        mix(kPedicel, skin * std::max(1 + 0.7F * rough, 0.F), smoothstep(0.01F, 0.04F, uv.y)),
        kCalyx, smoothstep(0.975F, 0.992F, uv.y + 0.004F * streaks));
}

// `at` is across the skin within ±1, and along it from 0 to 1.
Vec3 flesh_colour(const LayerSpec& layer, Vec2 at, int cell) {
    constexpr std::array kTones{Vec3(1.1F, 1.15F, 1.05F), Vec3(1), Vec3(0.82F, 0.85F, 0.9F),
                                Vec3(1.25F, 1, 0.62F)};
    constexpr std::array kBloomByAge{1.15F, 1.F, 0.8F, 0.5F};
    constexpr Vec3 kCork{0.068F, 0.057F, 0.04F};
    const LeafLook& look = layer.look;
    const auto seed = static_cast<unsigned>(cell);
    const Vec2 uv(at.x / 2, at.y);
    const float fibres = 2 * look.veins * noise(uv, {34, 2}, seed);
    const float patches = fractal_noise(uv, {2, 7}, 3, seed);
    const float edge = std::abs(at.x);
    Vec3 own = to_linear(look.colour) *
               mix(Vec3(1), kTones.at(cell), std::min(1.5F * look.variation, 1.F)) *
               (1 + 0.2F * fibres + 0.3F * patches + 0.12F * noise(uv, {50, 200}, seed + 3) +
                0.08F * noise(uv, {7, 12}, seed + 4)) *
               mix(Vec3(1.5F, 1.35F, 0.9F), Vec3(1), smoothstep(0, 0.3F, at.y));
    // The wax lies in bands, and keeps the print of the leaves that it was folded against.
    const float print =
        std::abs(edge - 0.95F + (0.4F + 0.2F * static_cast<float>(cell)) * at.y * at.y -
                 0.07F * std::abs(std::sin(45 * at.y)));
    const float wax =
        look.bloom * kBloomByAge.at(cell) *
        (0.42F + 0.3F * noise({0.04F * at.x, at.y + 0.03F * at.x * at.x}, {2, 9}, seed) +
         0.2F * patches + 0.07F * fibres +
         (look.teeth > 0
              ? std::min(look.veins, 0.3F) * smoothstep(0.06F, 0.01F, print) * (1 + 2 * patches)
              : 0));
    own = mix(own, kWax, saturate(0.8F * wax));
    if (look.speckles > 0)
        own = mix(own, 1.6F * own + 0.1F,
                  smoothstep(0.3F, 0.15F,
                             glm::length(cell_noise(uv, {9, 20}, seed).offset) / look.speckles +
                                 0.4F * patches));
    const float from = look.flush > 0 ? std::min(1 - edge, 2.5F * (1 - at.y)) : at.y;
    const float softness = 0.03F + 0.25F * look.bloom;
    if (look.flush != 0)
        own = mix(own, to_linear(look.flush_colour),
                  smoothstep(softness, -softness,
                             from + 0.04F * fibres + 0.1F * patches * saturate(4 * look.bloom) -
                                 std::abs(look.flush) + 0.05F * static_cast<float>(cell - 1)));
    // Old flesh is scarred, and dries back from its tip.
    const float wear = layer.organ.wear * static_cast<float>(1 + cell) / kBladeCells;
    // A column corks from its foot instead.
    const float end =
        layer.organ.kind == OrganKind::column ? 1 - at.y + 0.2F * patches : at.y + 0.03F * fibres;
    // Only the oldest skin has its scars painted, as they repeat. The viewport adds others.
    const float scars = fractal_noise(uv, {5, 14}, 3, seed + 20) + 0.25F * edge * edge -
                        (cell < kBladeCells - 1 ? 0.5F : 0.15F);
    own *= mix(Vec3(1), Vec3(1.35F, 1.1F, 0.6F),
               wear > 0 ? smoothstep(-0.3F, 0, scars - 0.72F + 0.7F * wear) : 0);
    const float cork =
        std::max(smoothstep(0, 0.05F, scars - 0.72F + 0.7F * wear),
                 smoothstep(0, 0.04F, end - 1.03F + 0.4F * wear * wear + 0.2F * wear));
    return mix(own, kCork * (1 + 0.4F * fibres), wear > 0 ? cork : 0);
}

}  // namespace

Vec2 scale_uv(Vec2 on_scale) {
    return (Vec2(3, 4) + on_scale * Vec2(0.6F, 1)) / kScalesInPicture;
}

Material fruit_material(const LayerSpec& layer) {
    constexpr int kSide = 128;
    constexpr float kPolishOfFruit = 0.85F;
    Material material{organ_texture(
        paint(2 * kSide, 2 * kSide,
              [&](int x, int y) {
                  return Pixel{
                      to_srgb(fruit_colour(layer, Vec2(x % kSide, y % kSide) / float{kSide},
                                           x / kSide + 2 * (y / kSide))),
                      255};
              }),
        Texels::colour)};
    if (layer.organ.kind != OrganKind::cone) {
        material.polish = kPolishOfFruit * square(1 - layer.look.bloom) * (1 - layer.look.speckles);
        return material;
    }
    const Grid<float> scales =
        paint(kSide, kSide, [](int x, int y) { return scale_height(Vec2(x, y) / float{kSide}); });
    material.normal =
        organ_texture(quartered(normal_map_of_heights(scales, 0.05F)), Texels::normals);
    return material;
}

Material flesh_material(const LayerSpec& layer) {
    constexpr float kPolishOfFlesh = 0.66F;
    constexpr Vec3 kOldSpine{0.07F, 0.055F, 0.04F};
    constexpr int kMostSide = 512;
    const int side = std::min(layer.look.resolution, kMostSide);
    const Image skins = paint(side, side, [&](int x, int y) {
        const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
        if (uv.y > kSpinesFrom)
            return Pixel{to_srgb(mix(to_linear(layer.look.vein_colour), kOldSpine, square(uv.x))),
                         255};
        const float across = uv.x * kBladeCells;
        return Pixel{
            to_srgb(flesh_colour(layer, {(2 * glm::fract(across) - 1) / 0.9F, uv.y / kSpinesFrom},
                                 static_cast<int>(across))),
            255};
    });
    constexpr float kDepth = 0.0016F;
    const Grid<float> wrinkles = paint(side, side, [&](int x, int y) {
        const Vec2 uv = Vec2(x, y) / static_cast<float>(side);
        return noise(uv, {12, 9}, 1) + 0.5F * layer.look.veins * noise(uv, {60, 4}, 2) +
               0.06F * noise(uv, {50, 60}, 3);
    });
    return {.colour = organ_texture(quartered(skins), Texels::colour),
            .normal =
                organ_texture(quartered(normal_map_of_heights(wrinkles, kDepth)), Texels::normals),
            .polish = kPolishOfFlesh * (1 - 0.2F * layer.look.bloom)};
}

}  // namespace tw
