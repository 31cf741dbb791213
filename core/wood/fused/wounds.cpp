#include "core/wood/fused/wounds.h"

#include "core/base/image/noise.h"

namespace tw {
namespace {

constexpr Vec3 kSapwood(0.3F, 0.21F, 0.12F);
constexpr Vec3 kHeartwood(0.19F, 0.11F, 0.055F);
constexpr Vec3 kRot(0.06F, 0.04F, 0.025F);

// Around the pith and out from it, for noise that must wrap.
Vec2 polar_of(Vec2 place) {
    return {std::atan2(place.y, place.x) / kTau + 0.5F, glm::length(place) / 4};
}

}  // namespace

Vec3 dead_wood_colour(Vec4 noises) {
    const float checks = smoothstep(-0.35F, -0.6F, noises.w);
    return mix(Vec3(0.2F, 0.18F, 0.155F), Vec3(0.16F, 0.115F, 0.075F), saturate(0.3F + noises.x)) *
           (1 + 0.55F * noises.w) * (1 - 0.7F * checks);
}

Vec4 sawn_wood(Vec2 place, Vec4 noises, Vec3 bark) {
    constexpr float kRings = 13;
    const Vec2 polar = polar_of(place - Vec2(0.08F, 0.03F) * (1 - glm::length(place)));
    const float out = 4 * polar.y * (1 + 0.06F * noise(polar, {5, 3}, 1));
    const float latewood =
        smoothstep(0.5F, 1, glm::fract(kRings * std::pow(out, 1.2F) + 0.15F * noises.x));
    const float check = smoothstep(0.05F * (1.1F - out), 0, std::abs(noise(polar, {4, 2}, 2))) *
                        smoothstep(0.8F, 0.5F, out);
    const Vec3 wood = mix(kHeartwood, kSapwood, smoothstep(0.55F, 0.7F, out)) *
                      (1 - 0.45F * latewood) * (1 + 0.25F * noises.x) * (1 - 0.85F * check);
    return {
        mix(wood * (1 + 0.3F * noises.z), bark * saturate(0.6F + 0.4F * noises.x + 0.5F * noises.z),
            smoothstep(0.87F, 0.9F, glm::length(place) + 0.02F * noises.x)),
        0.3F * latewood - 2 * check};
}

Vec4 torn_wood(Vec2 place, Vec4 noises, bool is_dead) {
    const Vec3 fresh = mix(kHeartwood, kSapwood, smoothstep(0.3F, 0.8F, glm::length(place))) *
                       (0.8F + 0.6F * noises.z);
    return {is_dead ? mix(dead_wood_colour(noises), fresh, 0.3F) : fresh, noises.z};
}

void paint_wound(const Scar& scar, Vec3 point, Vec4 noises, Vec3 mean_bark, Vec3& colour,
                 float& height) {
    const Vec2 place = scar.place_of(point);
    if (glm::dot(place, place) > square(Scar::kOuterEdge)) return;
    const float spread = scar.spread_at(place);
    if (scar.kind == ScarKind::burl) {
        // Its grain has no direction.
        const float share = smoothstep(1.1F, 0.7F, spread);
        const float bud =
            smoothstep(0, 0.5F, cell_noise(place / 8.F + 0.5F, {34, 34}, 3).edge + 0.2F * noises.x);
        colour =
            mix(colour, mean_bark * (0.4F + 0.9F * bud) * (1 + 0.4F * noises.z), 0.55F * share);
        height = mix(height, 0.06F * scar.half_size.x * bud, 0.6F * share);
        return;
    }
    // The lip is young bark, in folds that ring the wound.
    const float lip = smoothstep(1.45F, 1.1F, spread + 0.12F * noises.x);
    const float folds =
        noise(polar_of(place * (spread / (glm::length(place) + 1e-6F))), {4, 36}, 4);
    colour = mix(colour, mean_bark * (0.95F + 0.6F * folds + 0.3F * noises.z), 0.45F * lip);
    height = mix(height, 0.05F * scar.half_size.x * folds, 0.55F * lip);
    const float bare = scar.kind == ScarKind::knot
                           ? smoothstep(0.8F, 0.35F, spread + 0.15F * noises.x)
                           : smoothstep(0.95F, 0.86F, spread);
    // A file's material cannot shade a hollow, so its darkness is painted.
    const Vec3 inside = scar.kind == ScarKind::knot
                            ? mix(0.25F * mean_bark, 0.6F * dead_wood_colour(noises),
                                  saturate(0.4F + folds + 0.5F * noises.x))
                            : kRot * (1 + 0.9F * noises.w) *
                                  mix(0.08F, 1.2F, square(smoothstep(0.6F, 0.95F, spread)));
    colour = mix(colour, inside, bare);
    height = mix(height, 0.004F * noises.w, bare);
}

}  // namespace tw
