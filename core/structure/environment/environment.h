// What a tree grows in and around: the ground, obstacles and a crown volume.
#pragma once

#include <optional>

#include "core/base/buffer.h"
#include "core/structure/environment/body.h"
#include "core/structure/environment/outline_view.h"
#include "core/structure/environment/surfaces.h"

namespace tw {

// What obstacles and neighbours leave of the sky's light.
struct SkyLight {
    float share = 1;
    Vec3 brighter{0};  // Level, and longer the more the light comes from one side.
};

// Distances are in metres, and negative inside. The default is empty space. A tree's foot is at
// the origin, and the set is moved to suit.
struct Environment {
    std::vector<Body> bodies;  // One for each of the document's shapes.
    Vec3 origin{0};            // Where in the set that is. Files put the plant there.
    Surfaces set;
    std::vector<Vec3> feet;  // Of a climber, for its own spot and then those of its grove.
    std::optional<Vec3> ground_normal;        // Of the meadow, if that is kept out of.
    std::vector<const Floor*> raised_floors;  // Those of its bodies that rise above the ground.
    // From azimuth 0 and 90. Either may be null.
    std::shared_ptr<const OutlineView> front;
    std::shared_ptr<const OutlineView> side;
    OutlinePictures outline;
    float height = 1;  // Of the outline, which is known only once the tree has grown.

    Warnings doubts;   // Of how its files were read.
    Warnings guesses;  // Likewise, but these are probably right, and need saying only once.

    bool has_crown() const;
    bool confines() const;       // Whether the tree is kept to it. Pads alone are only filled.
    bool has_obstacles() const;  // Other than the ground.

    Box crown_bounds() const;
    float crown_distance(Vec3 point) const;
    // The same for many points, in a fraction of the time.
    Buffer<float> crown_distances(std::span<const Vec3> points) const;
    // The share of foliage that is kept at a place, which is less where a picture shows sky.
    float leafiness_at(Vec3 point) const;
    // Each point is a place and a radius, from the ground up. Empty unless an outline shows one.
    std::vector<Vec4> trunk() const;

    // Past `far` it may return a lower bound, which is quicker.
    float obstacle_distance(Vec3 point, float far = kHuge) const;
    float ground_distance(Vec3 point) const {
        float least = ground_normal ? glm::dot(point - kUp * set.level, *ground_normal) : kHuge;
        for (const Floor* floor : raised_floors)
            least = std::min(least, point.y - floor->height_at(point));
        return least;
    }
    SkyLight light_at(Vec3 point) const;
    bool has_forces() const;
    Vec3 force_at(Vec3 point, int level) const;
};

inline constexpr std::array<Vec3, 4> kTetrahedron{
    {{1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, 1}}};

// The way in which a distance grows fastest.
template <class Distance>
Vec3 gradient_of(const Distance& distance, Vec3 point, float step) {
    Vec3 sum(0);
    for (const Vec3 corner : kTetrahedron) sum += corner * distance(point + corner * step);
    return normalize_or(sum, kUp);
}

// The same at many places, each a point and its step. `distances` takes many points too.
template <class Distances>
Buffer<Vec3> gradients_of(const Distances& distances, std::span<const Vec4> places) {
    Buffer<Vec3> points(places.size() * kTetrahedron.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = Vec3(places[i / 4]) + kTetrahedron[i % 4] * places[i / 4].w;
    const Buffer<float> found = distances(points);
    Buffer<Vec3> gradients(places.size(), Vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i)
        gradients[i / 4] += kTetrahedron[i % 4] * found[i];
    for (Vec3& gradient : gradients) gradient = normalize_or(gradient, kUp);
    return gradients;
}

}  // namespace tw
