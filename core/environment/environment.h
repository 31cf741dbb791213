// What a tree grows in and around: the ground, obstacles and a crown volume.
#pragma once

#include <optional>

#include "core/environment/body.h"
#include "core/environment/outline_view.h"

namespace tw {

// What obstacles and neighbours leave of the sky's light.
struct SkyLight {
    float share = 1;
    Vec3 brighter{0};  // Level, and longer the more the light comes from one side.
};

// Distances are in metres, and negative inside. The default is empty space.
struct Environment {
    std::vector<Body> bodies;  // One for each of the document's shapes.
    std::optional<Vec3>
        ground_normal;  // If the ground is kept out of. It passes through the origin.
    // From azimuth 0 and 90. Either may be null.
    std::shared_ptr<const OutlineView> front;
    std::shared_ptr<const OutlineView> side;
    OutlinePictures outline;
    float height = 1;  // Of the outline, which is known only once the tree has grown.

    bool has_crown() const;
    bool confines() const;       // Whether the tree is kept to it. Pads alone are only filled.
    bool has_obstacles() const;  // Beside the ground.

    Box crown_bounds() const;
    float crown_distance(Vec3 point) const;
    // Whether that is negative, which is quicker to tell.
    bool is_in_crown(Vec3 point) const;
    // The share of foliage that is kept at a place, which is less where a picture shows sky.
    float leafiness_at(Vec3 point) const;
    // Each point is a place and a radius, from the ground up. Empty unless an outline shows one.
    std::vector<Vec4> trunk() const;

    // Beyond `far` it may be too low, which is quicker.
    float obstacle_distance(Vec3 point, float far = kHuge) const;
    float ground_distance(Vec3 point) const {
        return ground_normal ? glm::dot(point, *ground_normal) : kHuge;
    }
    SkyLight light_at(Vec3 point) const;
};

// The way in which a distance grows fastest.
template <class Distance>
Vec3 gradient_of(const Distance& distance, Vec3 point, float step) {
    Vec3 sum(0);
    for (const Vec3 corner : {Vec3(1, -1, -1), Vec3(-1, -1, 1), Vec3(-1, 1, -1), Vec3(1, 1, 1)})
        sum += corner * distance(point + corner * step);
    return normalize_or(sum, kUp);
}

}  // namespace tw
