// The colours of the sun and sky for a scene, in linear light.
#pragma once

#include "core/document/scene.h"

namespace tw {

struct Daylight {
    Vec3 to_sun;
    Vec3 sun;
    Vec3 sky;     // What an upward face receives from the whole sky,
    Vec3 bounce;  // and a downward one from the ground.
    Vec3 zenith;
    Vec3 horizon;
};

Daylight daylight_of(const Scene& scene);

// The distance at which a lamp has faded to `threshold`.
float lamp_range(const Lamp& lamp, float threshold);

}  // namespace tw
