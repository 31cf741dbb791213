// Which places in space a brush stroke passed over.
#pragma once

#include "core/document/direction.h"

namespace tw {

// It works with directions from the eye, so that it covers just what the brush was seen to. A
// stroke that was painted on a surface covers what is near it instead.
class BrushCover {
public:
    explicit BrushCover(const Stroke& stroke)
        : eye_(stroke.eye),
          depth_(glm::distance(stroke.eye, stroke.path[0]) + 1e-6F),
          is_on_surface_(stroke.lies_on_surface()),
          radius_(stroke.radius / (is_on_surface_ ? 1 : depth_)),
          through_(stroke.through || is_on_surface_) {
        for (const Vec3 point : stroke.path) box_.add(ways_.emplace_back(way_to(point)));
        box_ = box_.grown(radius_);
    }

    // 1 on the stroke's line, falling to 0 at its edge.
    float at(Vec3 point) const {
        const Vec3 way = way_to(point);
        if (!box_.overlaps({way, way}) || (!through_ && glm::distance(point, eye_) > depth_))
            return 0;
        return saturate(1 - distance_to_line(way, ways_) / radius_);
    }

private:
    Vec3 way_to(Vec3 point) const {
        return is_on_surface_ ? point : normalize_or(point - eye_, kUp);
    }

    Vec3 eye_;
    float depth_;
    bool is_on_surface_;
    float radius_;
    bool through_;
    Polyline ways_;
    Box box_;
};

}  // namespace tw
