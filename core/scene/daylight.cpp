#include "core/scene/daylight.h"

namespace tw {

namespace {

Vec3 sun_at(float degrees_round, float degrees_up) {
    const float azimuth = degrees_round * kDegree;
    const float elevation = degrees_up * kDegree;
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            std::cos(azimuth) * std::cos(elevation)};
}

Daylight clear_day(Vec3 to_sun) {
    // A low sun shines through more air, which takes blue out first.
    const float air = 1 / (to_sun.y + 0.06F);
    const float dusk = smoothstep(0.4F, 0, to_sun.y);
    const float sky = mix(1.F, 0.6F, dusk);
    return {
        .to_sun = to_sun,
        .sun = 3.1F * glm::exp(-Vec3(0.025F, 0.075F, 0.17F) * air),
        .sky = mix(Vec3(0.5F, 0.63F, 0.86F), Vec3(0.75F, 0.8F, 0.9F), dusk) * sky,
        .zenith = Vec3(0.1F, mix(0.205F, 0.25F, dusk), 0.48F) * sky,
        .horizon = mix(Vec3(0.56F, 0.73F, 0.98F), Vec3(1.25F, 0.92F, 0.46F), dusk) * sky,
    };
}

// A little of the light still has a direction, from where the cloud is thinnest.
Daylight overcast_day(Vec3 to_sun) {
    return {.to_sun = to_sun,
            .sun = Vec3(0.3F),
            .sky = {1.75F, 1.8F, 1.9F},
            .zenith = {0.95F, 1, 1.1F},
            .horizon = {0.85F, 0.9F, 0.96F},
            .cloud = 1};
}

Daylight outdoors(const Scene& scene, const Panorama* own) {
    constexpr float kLowSun = 11;
    constexpr float kThinnestCloud = 65;
    if (own != nullptr)
        return {.to_sun = glm::angleAxis(turn_of(scene, *own), kUp) * own->to_sun,
                .sun = own->sun,
                .sky = own->sky,
                .zenith = own->sky,
                .horizon = own->horizon};
    if (scene.sky == Sky::overcast) return overcast_day(sun_at(scene.sun_azimuth, kThinnestCloud));
    if (scene.sky == Sky::fair) return clear_day(sun_at(scene.sun_azimuth, scene.sun_elevation));
    // The eye opens to the evening.
    Daylight light = clear_day(sun_at(scene.sun_azimuth, kLowSun));
    light.sun *= 1.7F;
    return light;
}

}  // namespace

float turn_of(const Scene& scene, const Panorama& own) {
    return scene.sun_azimuth * kDegree - std::atan2(own.to_sun.x, own.to_sun.z);
}

Daylight daylight_of(const Scene& scene, const Panorama* own) {
    if (scene.backdrop == Backdrop::studio) {
        const Vec3 wall = Vec3(0.3F, 0.31F, 0.33F) * scene.sky_strength;
        return {sun_at(scene.sun_azimuth, scene.sun_elevation),
                Vec3(2.3F * scene.sun_strength),
                Vec3(0.8F * scene.sky_strength),
                wall * 1.3F,
                wall * 0.4F,
                wall};
    }
    Daylight light = outdoors(scene, own);
    light.sun *= scene.sun_strength;
    for (Vec3* part : {&light.sky, &light.zenith, &light.horizon}) *part *= scene.sky_strength;
    const Vec3 earth = mix(Vec3(0.15F, 0.155F, 0.08F), Vec3(0.27F, 0.21F, 0.135F), scene.aridity);
    const Vec3 ground = mix(earth, Vec3(0.45F), smoothstep(0.1F, 0.6F, scene.snow));
    light.bounce = ground * (light.sun * light.to_sun.y + light.sky);
    return light;
}

float lamp_range(const Lamp& lamp, float threshold) {
    constexpr float kFarthest = 1e4F;
    return std::min(std::sqrt(lamp.intensity / std::max(threshold, 1e-9F)), kFarthest);
}

}  // namespace tw
