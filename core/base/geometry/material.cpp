#include "core/base/geometry/material.h"

namespace tw {

Vec3 glow_of(Vec3 colour, float translucency) {
    constexpr Vec3 kOfLeaf{3.5F, 3.35F, 0.5F};
    constexpr float kBlueOfPetal = 3.4F;
    constexpr float kMostPassed = 0.33F;
    constexpr Vec2 kNoChlorophyll{0.12F, 0.25F};  // The blue that no leaf reflects.
    const float blue = mix(kOfLeaf.z + kBlueOfPetal * colour.z, kOfLeaf.x,
                           smoothstep(kNoChlorophyll.x, kNoChlorophyll.y, colour.z));
    const Vec3 glow = translucency * Vec3(kOfLeaf.x, kOfLeaf.y, blue);
    return glow / (1.F + glow * colour / kMostPassed);
}

}  // namespace tw
