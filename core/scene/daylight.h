// The colours of the sun and sky for a scene, in linear light.
#pragma once

#include "core/base/image/panorama.h"
#include "core/document/scene.h"

namespace tw {

struct Daylight {
    Vec3 to_sun;
    Vec3 sun;
    Vec3 sky;     // What an upward face receives from the whole sky,
    Vec3 bounce;  // and a downward one from the ground.
    Vec3 zenith;
    Vec3 horizon;
    float cloud = 0;  // From 0 on a fair day to 1 when it is overcast.
};

// `own` takes the place of the generated sky. It may be null.
Daylight daylight_of(const Scene& scene, const Panorama* own);

// In radians about the vertical: what brings a panorama's sun to the scene's sun direction.
float turn_of(const Scene& scene, const Panorama& own);

// The distance at which a lamp has faded to `threshold`.
float lamp_range(const Lamp& lamp, float threshold);

}  // namespace tw
