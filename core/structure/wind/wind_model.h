// The wind's equations, after section 4.7 of Weber and Penn. This is the reference, and
// data/shaders/wind_model.glsl and flutter.glsl are the same in GLSL. A test compares them.
#pragma once

#include "core/base/math.h"

namespace tw {

#include "core/structure/wind/wind_constants.h"

// The paper's a0 at `z` along a stem whose radius there is `radius`.
inline float wind_flexibility(float length, float radius, float z) {
    return 4 * length * (1 - z) / radius;
}

// Radians a second, before the scene's tempo.
inline float wind_rate(float flexibility) {
    return 1 / std::max(flexibility / 4, kWindLeastRadii) / kWindRadiiACycle;
}

// `gust_phase` runs at kWindGustPace times `phase`, unless a loop has rounded them.
inline float wind_swing(float phase, float gust_phase, float gusts) {
    return std::sin(phase) + (gusts + kWindCalmGust) * std::sin(gust_phase);
}

// The way in which a stem bends, and by how many radians.
inline Vec3 wind_push(Vec3 wind, float flexibility, float swing, float cross_swing) {
    const bool is_upright = std::abs(wind.y) >= kWindNearlyUpright * glm::length(wind);
    const Vec3 across = glm::cross(wind, is_upright ? Vec3(1, 0, 0) : kUp);
    const Vec3 push = (wind * (kWindLean + swing) + across * (kWindCrossSwing * cross_swing)) *
                      (kWindBendShare / kWindPaperSpeed * kDegree * flexibility);
    return push / (1 + kWindStiffening * glm::length(push));
}

// About the stem's foot, of what lies in this direction from it.
inline Quat wind_rotation(Vec3 direction, Vec3 push) {
    return glm::normalize(Quat(1, 0.5F * glm::cross(direction, push)));
}

// The radians of the steady lean alone, in a wind of 1.
inline float wind_lean(float flexibility) {
    return kWindLean / kWindPaperSpeed * kWindBendShare * kDegree * flexibility;
}

// In seconds, for a tree that stands here.
inline float gust_lead(Vec3 place) {
    return glm::dot(place, Vec3(kWindLeadX, 0, kWindLeadZ));
}

// A leaf's own quick rotation about its stalk's foot. `random` is in [0, 1), and `clock` is the
// time multiplied by the tempo.
inline Quat flutter(float random, float speed, float gusts, float clock) {
    const float phase =
        clock * (kFlutterLeastPace + kFlutterPaceSpread * random) + kFlutterPhaseSpread * random;
    const float gust = 1 + kFlutterGustDepth * std::min(gusts, kFlutterMostGusts) *
                               std::sin(kFlutterGustPace * phase);
    const Vec3 axis(kFlutterPitch * std::sin(phase),
                    kFlutterYaw * std::sin(kFlutterYawPace * phase),
                    std::sin(kFlutterRollPace * phase));
    return glm::normalize(Quat(1, axis * (gust * kFlutterStrength * speed / (1 + speed))));
}

}  // namespace tw
