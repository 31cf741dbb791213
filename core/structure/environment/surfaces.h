// All that a plant can touch: its grounds, its supports, and the meadow beneath them.
#pragma once

#include "core/structure/environment/body.h"

namespace tw {

// One who walks a little way off a surface.
struct Walker {
    Vec3 position;
    Vec3 heading;
    Vec3 normal = kUp;
    bool is_on_meadow = false;
};

// Each body is a sheet, so that open and overlapping meshes will do. What starts on one side of it
// must take care to stay there.
struct Surfaces {
    std::vector<Body> bodies;
    std::vector<Body> barriers;  // Obstacles, which nothing may walk into.
    float level = 0;             // The meadow's height at the origin,
    Vec3 rise{0};                // and as ground_rise() gives it.

    bool has_ground() const;
    float meadow_at(Vec3 point) const { return level + glm::dot(rise, point); }
    // These two leave the meadow out.
    std::optional<Contact> nearest(Vec3 point, float reach) const;
    std::optional<Contact> first_hit(Vec3 from, Vec3 way, float reach) const;

    // Whether it runs on that far in two directions, as a roof does and a beam does not.
    bool is_broad(const Contact& at, float width) const;

    // The height of whatever is next below.
    float height_under(Vec3 point) const;
    // Of the ground around a foot of this radius, as `rise` is.
    Vec3 rise_around(Vec3 foot, float radius) const;

    // Steps on, and comes to rest `clearance` off what is within `grip` of there. It turns with
    // the surface, round edges and up out of corners. Returns whether it has a hold.
    bool walk(Walker& walker, float step, float clearance, float grip) const;
};

}  // namespace tw
