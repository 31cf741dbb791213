#include "core/base/image/panorama.h"

#include <stb_image_resize.h>

namespace tw {
namespace {

float brightness(Vec3 light) {
    return glm::dot(light, Vec3(0.2126F, 0.7152F, 0.0722F));
}

// Calls `visit(direction, radiance, solid_angle)` for each texel above the horizon.
template <class Visit>
void over_sky(const Grid<Vec3>& radiance, Visit visit) {
    const float texel = kTau * kPi / static_cast<float>(radiance.cells.size());
    for (int y = radiance.height / 2; y < radiance.height; ++y) {
        for (int x = 0; x < radiance.width; ++x) {
            const Vec3 way = direction_in_panorama(radiance.uv_of(x, y));
            visit(way, radiance.at(x, y), texel * std::hypot(way.x, way.z));
        }
    }
}

// Whatever is far brighter than the sky's mean, near its brightest place, counts as the sun.
Result<Panorama> measured(Grid<Vec3> radiance) {
    constexpr float kSunCosine = 0.97F;
    constexpr float kBrightestSky = 4;
    constexpr float kDaylight = 2.3F;
    // The format holds numbers far beyond any sun's, whose sums would overflow.
    constexpr float kMostRadiance = 1e12F;
    for (Vec3& light : radiance.cells) light = glm::min(light, kMostRadiance);
    Panorama own{{}, kUp, Vec3(0), Vec3(0), Vec3(0)};
    float peak = 0;
    float mean = 0;
    over_sky(radiance, [&](Vec3 way, Vec3 light, float angle) {
        mean += brightness(light) * angle / kTau;
        if (brightness(light) > peak)
            std::tie(peak, own.to_sun) = std::pair(brightness(light), way);
    });

    float band = 1e-20F;
    over_sky(radiance, [&](Vec3 way, Vec3 light, float angle) {
        const Vec3 skys =
            light * std::min(kBrightestSky * mean / (brightness(light) + 1e-30F), 1.F);
        const bool is_sun = glm::dot(way, own.to_sun) > kSunCosine;
        if (is_sun) own.sun += (light - skys) * (angle / kPi);
        own.sky += (is_sun ? skys : light) * (way.y * angle / kPi);
        const float nearness = angle * std::exp(-12 * way.y);
        own.horizon += skys * nearness;
        band += nearness;
    });
    // A low sun must not be so bright that all it meets burns out.
    const float usable =
        1.6F * brightness(own.sky) + 0.5F * brightness(own.sun) * (0.5F + own.to_sun.y);
    // Light that lies along the horizon falls on nothing.
    if (mean < 1e-20F || usable < 1e-4F * mean)
        return fail("it has no usable light above the horizon");
    // As a camera's exposure would be. Any more would turn night into day.
    constexpr float kMostGain = 3;
    const float gain = std::min(kDaylight / usable, kMostGain);
    own.sun *= gain;
    own.sky *= gain;
    own.horizon *= gain / band;
    for (Vec3& light : radiance.cells) light *= gain;
    own.radiance = std::move(radiance);
    return own;
}

}  // namespace

Vec3 direction_in_panorama(Vec2 uv) {
    const float bearing = kTau * uv.x;
    const float height = kPi * (uv.y - 0.5F);
    return {-std::sin(bearing) * std::cos(height), std::sin(height),
            std::cos(bearing) * std::cos(height)};
}

Result<Panorama> panorama_of(const Grid<Vec3>& whole) {
    constexpr int kWidest = 4096;
    const int width = whole.width;
    const int height = whole.height;
    if (height < 2 || height > width || std::abs(width - 2 * height) > 1 + width / 50)
        return fail("at {}x{} pixels it is not a panorama, which is twice as wide as it is high",
                    width, height);
    Grid<Vec3> radiance(std::min(width, kWidest), std::min(height, kWidest / 2));
    // A box filter keeps the sun's energy, and rings around nothing.
    stbir_resize_float_generic(&whole.cells[0].x, width, height, 0, &radiance.cells[0].x,
                               radiance.width, radiance.height, 0, 3, STBIR_ALPHA_CHANNEL_NONE, 0,
                               STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR,
                               nullptr);
    return measured(std::move(radiance));
}

}  // namespace tw
