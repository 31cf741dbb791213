// What changes slowly over a tree's bark. A vertex of wood carries it in its two spare bytes.
// data/shaders/surface/bark.glsl draws it.
#pragma once

#include "core/base/geometry/material.h"
#include "core/base/geometry/mesh.h"

namespace tw {

// Each is from 0 to 1. A vertex that was never given any has zeros.
struct Weathering {
    float other = 0;  // How far its material has given way to the bark of the next age.
    float shade = 0;
    float moss = 0;
    float lichen = 0;

    float brightness() const {
        constexpr float kDeepestShade = 0.92F;
        return 1 - kDeepestShade * shade * shade;
    }
};

// Seven bits a byte, because drivers decode negative bytes in two ways. `dither` is under 1.
inline void set_weathering(Vertex& vertex, const Weathering& own, float dither = 0.5F) {
    const auto byte_of = [&](float four_bits, float three_bits) {
        return static_cast<std::int8_t>(127 -
                                        8 * static_cast<int>(15 * saturate(four_bits) + dither) -
                                        static_cast<int>(7 * saturate(three_bits) + dither));
    };
    vertex.normal[3] = byte_of(own.shade, own.moss);
    vertex.tangent[3] = byte_of(own.other, own.lichen);
}

inline Weathering weathering_of(const Vertex& vertex) {
    const glm::ivec2 bits = 127 - glm::ivec2(vertex.normal[3], vertex.tangent[3]);
    const Vec2 high = Vec2(bits / 8) / 15.F;
    const Vec2 low = Vec2(bits % 8) / 7.F;
    return {high.y, high.x, low.x, low.y};
}

// The nearest that a vertex colour can come to it. That only darkens, so it shows no lichen.
class WeatheringTint {
public:
    WeatheringTint() = default;
    explicit WeatheringTint(const Material& material) {
        if (!material.bark) return;
        const Vec3 own = mean_colour(*material.colour) + 1e-4F;
        other_ = glm::min(mean_colour(*material.bark->colour) / own, 1.F);
        moss_ = glm::min(BarkBlend::kMoss / own, 1.F);
    }

    Vec3 of(const Weathering& own) const {
        constexpr Vec3 kAlgae(0.72F, 0.82F, 0.5F);
        return mix(mix(Vec3(1), other_, own.other) *
                       mix(Vec3(1), kAlgae, saturate(2.5F * own.moss)),
                   moss_, smoothstep(0.1F, 0.8F, own.moss)) *
               own.brightness();
    }

private:
    Vec3 other_{1};
    Vec3 moss_{1};
};

}  // namespace tw
