// An artist's own sky, and the light that it gives.
#pragma once

#include "core/base/image/image.h"
#include "core/base/result.h"

namespace tw {

// Exposed so that the ground gets the light of an ordinary day, unless it is far darker. Light is
// linear.
struct Panorama {
    Grid<Vec3> radiance;  // Equirectangular.
    Vec3 to_sun;          // Its brightest place above the horizon.
    Vec3 sun;             // The light from there, beyond what the sky around it gives.
    Vec3 sky;             // What an upward face receives from the rest.
    Vec3 horizon;
};

// The middle of the picture is towards -Z. data/shaders/sky.glsl does the reverse.
Vec3 direction_in_panorama(Vec2 uv);

// `whole` is equirectangular.
Result<Panorama> panorama_of(const Grid<Vec3>& whole);

}  // namespace tw
