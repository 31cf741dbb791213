// The distance from each plain form of shape. None of these branches, so they may be used in lanes.
#pragma once

#include "core/base/lanes.h"
#include "core/base/polyline.h"
#include "core/structure/environment/body.h"

namespace tw {

// Each is how far a point is past one pair of a box's faces.
inline float distance_from_faces(float x, float y, float z = -kHuge) {
    return glm::length(Vec3(std::max(x, 0.F), std::max(y, 0.F), std::max(z, 0.F))) +
           std::min(std::max(std::max(x, y), z), 0.F);
}

// To first order, which is exact on the surface.
template <class Vector>
float distance_from_ellipse(Vector point, Vector radii) {
    const Vector per_radius = 1.F / radii;
    const Vector shares = point * per_radius + 1e-6F;
    const float out = glm::length(shares);
    return out * (out - 1) / (glm::length(shares * per_radius) + 1e-20F);
}

inline float distance_from_cone(Vec3 point, Vec3 half) {
    const float radius = std::min(half.x, half.z);
    const Vec2 at(glm::length(Vec2(point.x / half.x, point.z / half.z)) * radius, point.y);
    const Vec2 rim(radius, -half.y);
    const auto from = [&](Vec2 end) {
        return glm::distance(at, mix(rim, end, share_nearest(at, rim, end)));
    };
    const float apart = std::min(from({0, half.y}), from({0, -half.y}));
    return all_of(at.y > -half.y, at.x < radius * (half.y - at.y) / (2 * half.y)) ? -apart : apart;
}

// Foliage stands in a band on each wire, with air between the bands.
inline float distance_from_tiers(const SceneShape& trellis, Vec3 point) {
    const float space = trellis.size.y / static_cast<float>(trellis.wires);
    const float nearest = std::min(std::max((point.y + trellis.size.y / 2) / space - 0.1F, 0.F),
                                   static_cast<float>(trellis.wires - 1));
    const float above = point.y - trellis.wire_height(static_cast<int>(nearest)) - 0.13F * space;
    return distance_from_faces(
        distance_from_ellipse(Vec2(above, point.z), Vec2(0.3F * space, trellis.size.z / 2)),
        std::abs(point.x) - trellis.size.x / 2);
}

// Hands `use` the function from a point in the scene to its distance from a body that has no mesh.
template <class Use>
[[gnu::always_inline]] inline auto with_distance_of(const Body& body, Use use) {
    const SceneShape& shape = body.shape();
    const Vec3 half = shape.size / 2.F;
    const auto with = [&](auto formula) {
        return use([&](Vec3 point) { return formula(body.to_own_axes(point)); });
    };
    if (shape.has_wires()) return with([&](Vec3 own) { return distance_from_tiers(shape, own); });
    switch (shape.form) {
        case ShapeForm::sphere:
            return with([&](Vec3 own) { return distance_from_ellipse(own, half); });
        case ShapeForm::cone: return with([&](Vec3 own) { return distance_from_cone(own, half); });
        case ShapeForm::cylinder:
            return with([&](Vec3 own) {
                return distance_from_faces(
                    distance_from_ellipse(Vec2(own.x, own.z), Vec2(half.x, half.z)),
                    std::abs(own.y) - half.y);
            });
        default: break;
    }
    return with([&](Vec3 own) {
        return distance_from_faces(std::abs(own.x) - half.x, std::abs(own.y) - half.y,
                                   std::abs(own.z) - half.z);
    });
}

}  // namespace tw
