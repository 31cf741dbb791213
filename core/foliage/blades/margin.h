// The closed line around a leaf that the artist has drawn, or has given as a picture.
#pragma once

#include "core/base/image/mask.h"
#include "core/document/looks.h"

namespace tw {

// Counter-clockwise. It spans a length of 1 from y = 0, and its stalk is on x = 0.
struct Margin {
    std::vector<Vec2> points;
    Vec2 base{0};

    float half_width() const {
        float most = 0.01F;
        for (const Vec2 point : points) most = std::max(most, std::abs(point.x));
        return most;
    }
};

// The smooth line through the points of one edge, with their corners.
std::vector<Vec2> edge_through(const Polyline& points);

// With the look's teeth. Each `individual` above 0 differs a little, and so do its two sides.
Margin drawn_margin(const LeafLook& look, unsigned individual = 0);

// Of a leaf that stands on the middle of the mask's bottom. x is in the mask's height too.
Margin margin_of(const Mask& leaf);

// A few points that follow the right edge of the look's shape, for the artist to start from.
Polyline points_of_shape(const LeafLook& look);

}  // namespace tw
