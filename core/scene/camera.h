// A camera that orbits a point.
#pragma once

#include <optional>

#include "core/base/math.h"
#include "core/wood/focus.h"

namespace tw {

struct Matrices {
    Mat4 view;
    Mat4 projection;

    bool operator==(const Matrices&) const = default;
};

// A tree is at its best from below, and a plant that is lower than the eye from above.
float best_elevation(const Box& plant);

struct Camera {
    Vec3 target{0, 5, 0};
    float distance = 25;
    float azimuth = 0;         // Degrees. At 0 it looks along -Z.
    float elevation = -7;      // Degrees above the target.
    float field_of_view = 35;  // Degrees, from the bottom of the picture to the top.

    bool orthographic = false;  // It then shows what the perspective would at the target.

    std::optional<Matrices> given;  // A host's own, which the fields above then only describe.

    float ground = 0;  // The meadow's height.

    // Its target is `distance` ahead.
    static Camera of(const Matrices& matrices, float distance);

    // In millimetres, on a film 24 mm high.
    float lens() const;
    void set_lens(float millimetres);
    void look_from(Vec3 eye, Vec3 towards);

    Vec3 eye() const;
    Mat4 view() const;
    Mat4 projection(float aspect) const;
    // For a picture of this size in pixels.
    Focus focus(glm::ivec2 size) const {
        Focus own(view(), projection(Vec2(size).x / Vec2(size).y), size.y);
        own.eye = eye();
        own.distance = distance;
        return own;
    }

    // `drag` is in picture heights, with y down.
    void orbit(Vec2 drag);
    // The same about another point than the target, which keeps its place in the picture.
    void orbit_about(Vec3 pivot, Vec2 drag);
    void pan(Vec2 drag);
    // `anchor` keeps its place in the picture.
    void zoom(float wheel_steps, Vec3 anchor);

    // Fits the box from whichever side it is seen, and keeps the angles.
    void frame(const Box& box, float aspect);

    // Raises the eye if it is in the ground, unless its target is too deep for that.
    void keep_above_ground();

    bool operator==(const Camera&) const = default;
};

}  // namespace tw
