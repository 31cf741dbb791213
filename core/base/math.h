// Vector types and small geometric helpers. The world is metres, Y up, right-handed.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

namespace tw {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat4 = glm::mat4;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kTau = 2 * kPi;
inline constexpr float kDegree = kPi / 180;
inline constexpr float kGoldenAngle = 2.39996F;
inline constexpr float kHuge = std::numeric_limits<float>::max();
inline constexpr Vec3 kUp{0, 1, 0};

inline float saturate(float x) {
    return std::min(std::max(x, 0.F), 1.F);
}

inline float square(float x) {
    return x * x;
}

// Unlike std::cbrt, this gives the same bits on every system.
inline float cube_root(float value) {
    return std::pow(value, 1.F / 3);
}

// Halves round away from zero. Unlike std::lround, this inlines.
inline int round_to_int(float x) {
    return static_cast<int>(x + std::copysign(0.5F, x));
}

// Unlike std::floor, this needs no call on any processor.
inline int floor_to_int(float x) {
    const int towards_zero = static_cast<int>(x);
    return towards_zero - (static_cast<float>(towards_zero) > x ? 1 : 0);
}

using glm::mix;

// Eases from 0 at `from` to 1 at `to`, which may be in either order.
inline float smoothstep(float from, float to, float x) {
    const float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

// A call would pass its vectors through memory, which takes longer than the work.
[[gnu::always_inline]] inline Vec3 normalize_or(Vec3 v, Vec3 fallback) {
    const float squared = glm::dot(v, v);
    return squared > 1e-24F ? v * (1 / std::sqrt(squared)) : fallback;
}

// These two are for code in lanes, which cannot branch.
inline Vec3 choose(bool first, Vec3 a, Vec3 b) {
    return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

inline Vec3 unit_or(Vec3 v, Vec3 fallback) {
    const float squared = glm::dot(v, v);
    return choose(squared > 1e-24F, v * (1 / std::sqrt(std::max(squared, 1e-24F))), fallback);
}

// Between our axes and those of Blender, scanners and surveyors.
inline Vec3 from_z_up(Vec3 place) {
    return {place.x, place.z, -place.y};
}

inline Vec3 to_z_up(Vec3 place) {
    return {place.x, -place.z, place.y};
}

// Twice the area between them, and positive if `b` is anticlockwise from `a`.
inline float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// An axis that is not close to the unit vector `v`.
inline Vec3 far_from(Vec3 v) {
    return choose(std::abs(v.x) < 0.9F, {1, 0, 0}, {0, 0, 1});
}

// Some unit vector at right angles to the unit vector `v`.
inline Vec3 perpendicular(Vec3 v) {
    const Vec3 other = far_from(v);
    return glm::normalize(other - v * glm::dot(other, v));
}

struct Box {
    Vec3 lower{kHuge};
    Vec3 upper{-kHuge};

    void add(Vec3 point) {
        lower = {std::min(lower.x, point.x), std::min(lower.y, point.y),
                 std::min(lower.z, point.z)};
        upper = {std::max(upper.x, point.x), std::max(upper.y, point.y),
                 std::max(upper.z, point.z)};
    }
    void add(const Box& other) {
        if (other.empty()) return;
        add(other.lower);
        add(other.upper);
    }
    Box grown(float margin) const { return {lower - margin, upper + margin}; }
    Vec3 corner(int index) const {
        return {index % 2 == 0 ? lower.x : upper.x, index / 2 % 2 == 0 ? lower.y : upper.y,
                index / 4 == 0 ? lower.z : upper.z};
    }
    bool overlaps(const Box& other) const {
        return lower.x <= other.upper.x && lower.y <= other.upper.y && lower.z <= other.upper.z &&
               other.lower.x <= upper.x && other.lower.y <= upper.y && other.lower.z <= upper.z;
    }
    // 0 inside it.
    float distance_to(Vec3 point) const {
        const auto past = [](float low, float at, float high) {
            return std::max(std::max(low - at, at - high), 0.F);
        };
        return glm::length(Vec3(past(lower.x, point.x, upper.x), past(lower.y, point.y, upper.y),
                                past(lower.z, point.z, upper.z)));
    }
    bool empty() const { return lower.x > upper.x; }
    Vec3 centre() const { return (lower + upper) * 0.5F; }
    Vec3 size() const { return upper - lower; }
    float radius() const { return glm::length(size()) * 0.5F; }
};

struct Sphere {
    Vec3 centre;
    float radius;

    bool operator==(const Sphere&) const = default;
};

}  // namespace tw
