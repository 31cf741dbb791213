#include "core/scene/daylight.h"

namespace tw {

Daylight daylight_of(const Scene& scene) {
    const float azimuth = scene.sun_azimuth * kDegree;
    const float elevation = scene.sun_elevation * kDegree;
    const Vec3 to_sun(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                      std::cos(azimuth) * std::cos(elevation));
    if (scene.backdrop == Backdrop::studio) {
        const Vec3 wall = Vec3(0.3F, 0.31F, 0.33F) * scene.sky_strength;
        return {to_sun,
                Vec3(2.3F * scene.sun_strength),
                Vec3(0.8F * scene.sky_strength),
                wall * 1.3F,
                wall * 0.4F,
                wall};
    }
    // A low sun shines through more air, which takes blue out first.
    const float air = 1 / (to_sun.y + 0.06F);
    const Vec3 passed = glm::exp(-Vec3(0.025F, 0.075F, 0.17F) * air);
    const float dusk = smoothstep(0.4F, 0, to_sun.y);
    const float sky = scene.sky_strength * mix(1.F, 0.6F, dusk);
    const Vec3 sun = 3.1F * scene.sun_strength * passed;
    const Vec3 skylight = mix(Vec3(0.52F, 0.64F, 0.86F), Vec3(0.75F, 0.72F, 0.9F), dusk) * sky;
    const Vec3 ground =
        mix(Vec3(0.15F, 0.155F, 0.08F), Vec3(0.45F), smoothstep(0.1F, 0.6F, scene.snow));
    return {
        .to_sun = to_sun,
        .sun = sun,
        .sky = skylight,
        .bounce = ground * (sun * to_sun.y + skylight),
        .zenith = Vec3(0.08F, 0.26F, 0.8F) * sky,
        .horizon = mix(Vec3(0.72F, 1.08F, 1.5F), Vec3(1.7F, 1.0F, 0.6F), dusk) * sky,
    };
}

float lamp_range(const Lamp& lamp, float threshold) {
    constexpr float kFarthest = 1e4F;
    return std::min(std::sqrt(lamp.intensity / std::max(threshold, 1e-9F)), kFarthest);
}

}  // namespace tw
