// Between the world and a rectangle of the screen, for picking and for handles.
#pragma once

#include <optional>

#include "core/base/geometry/part.h"
#include "core/scene/camera.h"
#include "core/structure/environment/surfaces.h"
#include "core/structure/skeleton.h"

namespace tw {

// Places are in pixels, with y down.
class Screen {
public:
    Screen(const Camera& camera, Vec2 corner, Vec2 size);

    // None if it is behind the camera.
    std::optional<Vec2> place_of(Vec3 point) const;
    float pixels_a_metre(Vec3 point) const;
    Vec3 right() const { return right_; }
    Vec3 to_eye() const { return to_eye_; }

    // Where the line of sight through `place` meets a plane. None if it runs along it.
    std::optional<Vec3> point_at(Vec2 place, Vec3 in_plane, Vec3 normal) const;
    // Where it first meets one of the bodies.
    std::optional<Contact> contact_at(Vec2 place, const Surfaces& set) const;
    // The same, or else where it meets the meadow.
    std::optional<Vec3> ground_at(Vec2 place, const Surfaces& set) const;

private:
    // A point close to the eye, and the way on from there.
    std::pair<Vec3, Vec3> line_through(Vec2 place) const;

    Mat4 matrix_;
    Vec2 centre_;
    Vec2 half_;
    Vec3 right_;
    Vec3 to_eye_;
    float zoom_;
};

struct StemPick {
    std::uint32_t stem;
    float along;  // Of its span.
};

// The stem at or within `reach` pixels of a place. A limb wins over the twigs that cross it.
// `hidden_levels` is as in a Composition. Wood thinner than `least_radius` is passed over.
std::optional<StemPick> pick_stem(const Skeleton& tree, const Screen& screen, Vec2 place,
                                  float reach, unsigned hidden_levels = 0, float least_radius = 0);

// The place on the stem that bears the nearest shoot, flower or fruit under a place.
std::optional<StemPick> pick_organ(std::span<const Part> parts, const Screen& screen, Vec2 place);

struct LayerPick {
    int layer;
    Vec3 point;
};

// The nearest leaf, stalk, flower or fruit under a place.
std::optional<LayerPick> pick_layer(std::span<const Part> parts, const Screen& screen, Vec2 place);

}  // namespace tw
