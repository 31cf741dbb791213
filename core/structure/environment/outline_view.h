// One view of the tree that is wanted: its crown, blown up into a rounded form, and its trunk.
#pragma once

#include <span>

#include "core/document/direction.h"
#include "core/structure/environment/tracing.h"

namespace tw {

// Places are across and up from the tree's foot, in the tree's heights.
class OutlineView {
public:
    // `traced` may be null. The loops are painted over it.
    OutlineView(const Tracing* traced, std::span<const OutlineLoop> loops);

    // Of the crown, which is empty if all has been erased. Its z is as deep as the rounded form.
    const Box& bounds() const { return bounds_; }
    // From the crown's edge, and negative inside.
    float distance(Vec2 place) const;
    // The share of the picture about that place that is tree, and not a gap in its foliage.
    float cover(Vec2 place) const;
    // Half of the rounded form's depth: there, and at its deepest at that height.
    float swell(Vec2 place) const;
    float most_swell(float height) const;
    // Each point is across, up and a radius. Empty if the view shows no trunk.
    const Polyline& trunk() const { return trunk_; }
    // With its trunk.
    const Tracing& shape() const { return shape_; }

private:
    float sample(const Grid<float>& grid, Vec2 place) const;
    void take_trunk(Mask& crown);
    void inflate(const Mask& crown);

    Tracing shape_;
    Box bounds_;
    Polyline trunk_;
    Grid<float> distances_;
    Grid<float> covers_;
    Grid<float> swells_;
    Grid<float> most_swells_;  // One column.
};

}  // namespace tw
