#include "core/foliage/flowers/flower_texture.h"

#include "core/base/image/noise.h"
#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/base/key.h"
#include "core/foliage/flowers/flower_layout.h"

namespace tw {
namespace {

using namespace flower_layout;

constexpr int kMostFlowerSide = 512;

// As a share of the most that it could be, at `t` from its claw to its tip.
float petal_half_width(const LayerSpec& layer, float t) {
    const FlowerForm form = layer.organ.flower;
    const float widest = is_joined(form) ? 0.8F - 0.17F * layer.look.lobe_depth
                                         : mix(0.62F, 0.48F, saturate(layer.look.tip));
    const float claw = is_joined(form) ? 1.3F : form == FlowerForm::daisy ? 0.55F : 0.5F;
    if (t < widest) return is_joined(form) ? claw : mix(claw, 1.F, std::sin(kPi / 2 * t / widest));
    const float past = (t - widest) / (1 - widest);
    return std::pow(std::max(1 - past * past, 0.F), 0.45F * std::exp2(1.5F * layer.look.tip));
}

// More pigment deepens a colour, and leaves white as it is.
Vec3 with_pigment(Vec3 colour, float amount) {
    return glm::pow(glm::max(colour, 1e-3F), Vec3(amount));
}

Vec4 petal_texel(const LayerSpec& layer, Vec2 at, int index, int colouring, float texel) {
    constexpr std::array kPigment{0.F, -0.35F, 0.05F, 0.35F};  // These two are at full variation.
    constexpr std::array kTints{Vec3(1), Vec3(1.3F, 0.85F, 0.95F), Vec3(0.9F, 0.9F, 1.05F),
                                Vec3(1.08F, 1.15F, 1)};
    constexpr float kPigmentInBud = 1.25F;
    constexpr float kReflected = 0.47F;  // The rest of its colour passes through it.
    constexpr Vec3 kWithered{0.2F, 0.125F, 0.065F};
    const LeafLook& look = layer.look;
    const auto seed = static_cast<unsigned>(index + kPetals * colouring);
    const float x = 2 * at.x - 1;
    // A blunt petal has a notch, and no edge is quite smooth.
    const float notch = 0.12F * saturate(-look.tip) * std::exp(-square(5 * x));
    const float t = at.y * (1.02F + notch + 0.02F * noise(at, {5, 2}, seed));
    const float half_width = petal_half_width(layer, saturate(t));
    const float across = x / std::max(std::min(half_width, 1.F), 0.2F);
    const float fan = x / mix(0.35F, 1.1F, saturate(t));
    const float streaks =
        noise({fan / 2, t}, {26, 2}, seed) + 0.6F * noise({fan / 2, t}, {9, 2}, seed + 1);
    const float vein = std::pow(std::abs(std::cos(9 * fan + 0.4F * streaks)), 10.F) * (1.15F - t);

    const float from_edge =
        std::min(1 - t, 1.5F * (1 - std::abs(across)) + (is_joined(layer.organ.flower) ? 1 : 0));
    const float flush = look.flush == 0
                            ? 0
                            : smoothstep(0.16F, -0.16F,
                                         (look.flush > 0 ? from_edge : t) + 0.07F * streaks -
                                             1.1F * std::abs(look.flush) + 0.08F);
    const float youth = look.bud_tint * (index == 0 ? 1 : index == 1 ? 0.45F : 0);
    const Vec3 own = mix(mix(to_linear(look.colour), to_linear(look.flush_colour), flush),
                         to_linear(look.bud_colour), youth) *
                     mix(Vec3(1), kTints.at(colouring), look.variation * 0.7F);
    // It is thin and pale at its edge, and thick along its middle.
    const float body =
        (is_joined(layer.organ.flower) ? 0 : -0.3F * smoothstep(0.2F, 0, from_edge)) +
        0.2F * fractal_noise(at, {3, 3}, 3, seed);
    const float spot =
        look.speckles == 0
            ? 0
            : smoothstep(0.3F, 0.18F,
                         glm::length(cell_noise(at, {6, 14}, seed).offset) / look.speckles +
                             0.5F * square(across) + 0.25F * noise(at, {2, 3}, seed)) *
                  smoothstep(0.2F, 0.5F, t);
    const float pigment =
        (index == 0 ? kPigmentInBud : 1 + look.variation * kPigment.at(index)) *
        (1.22F - 0.3F * t + body + 2 * spot + 0.12F * streaks + 0.6F * look.veins * vein);
    const Vec3 fresh =
        with_pigment(glm::min(own, 0.92F), pigment) *
        (kReflected * (1 - 0.4F * spot - 0.3F * look.veins * vein + 0.06F * streaks));
    const float worn = index == kPetals - 1 && layer.organ.wear > 0
                           ? 0.45F + smoothstep(0.35F, 0, from_edge + 0.2F * streaks) * 0.5F
                           : 0;
    const float withered = saturate(layer.life.autumn * (0.4F + t + 0.3F * streaks) + worn);
    return {mix(fresh, kWithered, withered),
            t >= 1 ? 0 : saturate(0.5F + (half_width - std::abs(x)) / (2 * texel))};
}

// Florets in two families of spirals, which are darker and younger in the middle.
Vec4 heart_texel(Vec3 colour, Vec2 at) {
    constexpr Vec3 kPollen{0.5F, 0.3F, 0.02F};
    const Vec2 place = 2.F * at - 1.F;
    const float out_by = glm::length(place);
    const float angle = std::atan2(place.y, place.x);
    const float grain = noise(at, {40, 40}, 5);
    const float florets =
        std::cos(17 * angle + 21 * out_by + grain) * std::cos(27.5F * angle - 30 * out_by);
    // A ring of them is shedding its pollen.
    const float pollen =
        smoothstep(0.22F, 0, std::abs(out_by - 0.72F)) * smoothstep(0, 0.5F, grain);
    return {mix(colour * mix(Vec3(0.5F, 0.62F, 0.4F), Vec3(1), smoothstep(0.1F, 0.55F, out_by)),
                kPollen, 0.6F * pollen) *
                (0.25F + 0.7F * std::abs(florets) + 0.3F * grain),
            1};
}

Vec3 filament_colour(const LayerSpec& layer) {
    return mix(to_linear(layer.look.colour), Vec3(0.75F, 0.75F, 0.55F), 0.12F) * 0.5F;
}

bool is_in_patch(Vec2 uv, Vec2 middle) {
    return glm::all(glm::lessThan(glm::abs(uv - middle), Vec2(kPatch / 2)));
}

// Filaments that fan out, each under its anther.
Vec4 stamen_texel(const LayerSpec& layer, Vec2 at, float texel) {
    constexpr int kStamensInPicture = 4;
    const Vec3 anther = to_linear(layer.look.autumn_colour);
    const Vec3 filament = filament_colour(layer);
    Vec4 texel_here(mix(filament, anther, smoothstep(0.55F, 0.7F, at.y)), 0);
    for (int stamen = 0; stamen < kStamensInPicture; ++stamen) {
        const Vec2 head((static_cast<float>(stamen) + 0.5F) / kStamensInPicture,
                        mix(0.72F, 0.92F, uniform(11, 0, stamen)));
        const float apart = std::abs(at.x - mix(0.5F, head.x, mix(0.4F, 1.F, at.y / head.y)));
        if (at.y < head.y && apart < std::max(0.016F, 0.5F * texel)) texel_here = {filament, 1};
        if (glm::length((at - head) / Vec2(0.085F, 0.055F)) < 1) return {anther, 1};
    }
    return texel_here;
}

Vec4 sepal_texel(Vec2 at) {
    constexpr Vec3 kGreen{0.06F, 0.085F, 0.028F};
    return {kGreen * (1 + 0.3F * noise(at, {6, 2}, 3)),
            std::abs(2 * at.x - 1) < 1.25F * (1 - square(at.y)) ? 1 : 0};
}

}  // namespace

Image relief_of_flower(const LayerSpec& layer) {
    constexpr float kDepth = 0.003F;
    const int side = std::min(layer.look.resolution, kMostFlowerSide);
    return quartered(normal_map_of_heights(
        paint(side, side,
              [&](int x, int y) {
                  const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
                  const Region eye = heart(layer.organ);
                  if (uv.y >= eye.corner.y)
                      return eye.holds(uv) ? 3 * heart_texel(Vec3(1), eye.own_at(uv)).x : 0.F;
                  const auto index = static_cast<int>(uv.x * kPetals);
                  const Vec2 at = petal(index).own_at(uv);
                  // Its creases fan out from its claw.
                  const Vec2 fan((at.x - 0.5F) / mix(0.35F, 1.1F, at.y), at.y);
                  return (0.4F + layer.look.veins) * (2.5F * noise(fan, {4, 3}, index) +
                                                      0.6F * noise(fan, {13, 3}, index + kPetals) +
                                                      at.y * at.y * noise(fan, {8, 9}, index));
              }),
        kDepth));
}

Image paint_flower(const LayerSpec& layer) {
    const int side = std::min(layer.look.resolution, kMostFlowerSide);
    const float texel = kPetals / static_cast<float>(side);
    return paint(2 * side, 2 * side, [&](int x, int y) {
        const Vec2 uv = (Vec2(x % side, y % side) + 0.5F) / static_cast<float>(side);
        const auto index = static_cast<int>(uv.x * kPetals);
        const Region eye = heart(layer.organ);
        const Vec4 own =
            uv.y < eye.corner.y  ? petal_texel(layer, petal(index).own_at(uv), index,
                                               x / side + 2 * (y / side), texel)
            : eye.holds(uv)      ? heart_texel(to_linear(layer.look.autumn_colour), eye.own_at(uv))
            : kStamens.holds(uv) ? stamen_texel(layer, kStamens.own_at(uv), texel)
            : is_in_patch(uv, kFilament) ? Vec4(filament_colour(layer), 1)
            : is_in_patch(uv, kAnther)   ? Vec4(0.6F * to_linear(layer.look.autumn_colour), 1)
            : kSepal.holds(uv)           ? sepal_texel(kSepal.own_at(uv))
                                         : Vec4(to_linear(layer.look.colour), 0);
        return Pixel{to_srgb(Vec3(own)), to_byte(own.w)};
    });
}

}  // namespace tw
