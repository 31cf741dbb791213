// The model's formulas, one function each. Angles are degrees; the section numbers are those of
// Weber and Penn (1995). Where the paper is silent, the rule is Arbaro's.
#pragma once

#include "core/base/trig.h"
#include "core/document/crown_shape.h"

namespace tw::weber_penn {

// Turns a fractional rate into whole counts that keep its average (4.2).
struct Diffuser {
    double error = 0;

    int next(double rate) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it rounds as the paper does.
        const int count = std::max(0, static_cast<int>(rate + error + 0.5));
        error -= count - rate;
        return count;
    }
};

// 4.6. `scale` is the tree's.
bool inside_envelope(const WeberPenn& tree, float scale, Vec3 point);

// 4.1. The turn before `segment`.
inline float bend_before(const Level& level, int segment) {
    const auto segments = static_cast<float>(level.segments);
    if (level.curve_back == 0) return level.curve / segments;
    return (2 * segment < level.segments ? level.curve : level.curve_back) / (segments / 2);
}

// 4.1. The frame after a random bend of up to `most` radians. Both draws are in [-1, 1].
inline Quat wandered(const Quat& frame, float most, float axis_draw, float angle_draw) {
    const SinCos axis = sin_cos(kPi * axis_draw);
    return frame * rotation_about({axis.cos, axis.sin, 0}, angle_draw * most);
}

// The radius of a helical stem, in segment lengths; 0 on an ordinary one.
float helix_radius(const Level& level);

// 4.2. How far a fork tilts, and how far it swings about the vertical given `u` in [0, 1].
float split_tilt(float split_angle, float declination);
float split_spread(float declination, float u);

// The angle between a frame's z and the vertical.
inline float declination(const Quat& frame) {
    const Vec3 along = axis_z(frame);
    return angle_of(std::sqrt(square(along.x) + square(along.z)), along.y) * (1 / kDegree);
}

// 4.8. The frame after one segment's pull towards the sky, which is AttractionUp over the segments.
inline Quat attract(const Quat& frame, float pull) {
    return then_rotate_x(frame, -declination(frame) * kDegree * pull * axis_y(frame).y);
}

inline Quat attract_as_arbaro(const Quat& frame, float pull) {
    const Vec3 along = axis_z(frame);
    const float sine = std::sqrt(square(along.x) + square(along.z));
    return rotation_about(Vec3(-along.z, 0, along.x) * (1 / std::max(sine, 1e-6F)),
                          declination(frame) * kDegree * pull * sine) *
           frame;
}

// Where a stem sits on the one that bears it.
struct Seat {
    float parent_length;
    float offset;
    float relative_length;  // The paper's length_child,max, shared by all of the parent's children.
};

// 4.3. The first two take the depth of the stem itself.
float stem_length(const WeberPenn& tree, float scale, int depth, const Seat& seat);
int child_count(const WeberPenn& tree, int depth, float length, const Seat& seat);
// A negative variation makes the angle follow the conical shape, in place of a random draw.
class DownAngle {
public:
    DownAngle(const WeberPenn& tree, const Level& level) : at_tip_(level.down_angle) {
        const auto offset = [&](float height) {
            return level.down_angle_v * (1 - 2 * shape_ratio(tree, Shape::conical, height));
        };
        if (level.down_angle_v >= 0) {
            variation_ = level.down_angle_v;
        } else {
            at_tip_ += offset(0);
            slope_ = offset(1) - offset(0);
        }
    }

    // `height` is 1 at the bottom of the parent's branched part and 0 at its tip; `draw` is in [-1,
    // 1].
    float at(float height, float draw) const {
        return at_tip_ + slope_ * height + variation_ * draw;
    }

private:
    float at_tip_;
    float slope_ = 0;
    float variation_ = 0;
};

// 4.4.
float branch_radius(const WeberPenn& tree, float parent_radius, float length, float parent_length);
float tapered_radius(float taper, float radius, float length, float z);
float flare_factor(float flare, float z);

// 4.5. The leaves on one stem, before rounding.
float leaf_count(const WeberPenn& tree, const Seat& seat);
float leaf_length(const WeberPenn& tree);

// The turns, in radians, that would face a leaf at `x`, `z` outward and then upward.
struct Light {
    float swing;
    float lift;
    Vec2 hinge;  // The x and z of the lift's axis.
};

inline Light light_for(const Quat& frame, float x, float z) {
    const Vec3 normal = axis_y(frame);
    const float run = std::sqrt(normal.x * normal.x + normal.z * normal.z);
    const float lift = angle_of(run, normal.y);
    return {angle_of(normal.z * x - normal.x * z, normal.x * x + normal.z * z),
            run < 1e-6F ? 0 : lift, Vec2(-normal.z, normal.x) * (1 / std::max(run, 1e-6F))};
}

inline Quat seek_light(const Quat& frame, const Light& light, float bend) {
    // Lifting first about the unswung axis gives the paper's result with one normal fewer.
    return rotation_y(bend * light.swing) *
           (rotation_about({light.hinge.x, 0, light.hinge.y}, bend * light.lift) * frame);
}

}  // namespace tw::weber_penn
