#include "core/base/geometry/material.h"

namespace tw {

Vec3 glow_of(Vec3 colour, float translucency) {
    constexpr Vec3 kOfLeaf{3.5F, 3.35F, 0.5F};
    constexpr float kBlueOfPetal = 3.4F;
    constexpr float kMostPassed = 0.33F;
    const Vec3 glow = translucency * (kOfLeaf + Vec3(0, 0, kBlueOfPetal * colour.z));
    return glow / (1.F + glow * colour / kMostPassed);
}

}  // namespace tw
