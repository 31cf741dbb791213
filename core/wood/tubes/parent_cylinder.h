// A parent stem as its children see it: near any point, a plain cylinder.
#pragma once

#include <span>

#include "core/structure/skeleton.h"

namespace tw {

struct ParentCylinder {
    Vec3 point;
    Vec3 axis;
    float radius;

    Vec3 offset_of(Vec3 position) const {
        const Vec3 offset = position - point;
        return offset - axis * glm::dot(offset, axis);
    }
};

// Follows a stem's nodes or rings downhill to the piece nearest to each query in turn.
template <class Point>
class CylinderFinder {
public:
    CylinderFinder() = default;
    CylinderFinder(std::span<const Point> points, float arc)
        : points_(points), piece_(place_on(points, arc).before) {}

    ParentCylinder nearest(Vec3 position) {
        ParentCylinder best = on_piece(piece_, position);
        // No neighbour can be nearer to a point that is well between this piece's ends.
        const float squared = distance_squared(best, position);
        if (2 * squared < std::min(distance_squared(best, points_[piece_].position),
                                   distance_squared(best, points_[piece_ + 1].position)))
            return best;
        for (const int step : {1, -1}) {
            for (std::size_t next = piece_ + step; next < points_.size() - 1; next += step) {
                const ParentCylinder candidate = on_piece(next, position);
                if (distance_squared(candidate, position) >= distance_squared(best, position))
                    break;
                best = candidate;
                piece_ = next;
            }
        }
        return best;
    }

    // Negative inside the stem.
    float clearance(Vec3 position) {
        const ParentCylinder parent = nearest(position);
        return glm::distance(position, parent.point) - parent.radius;
    }

private:
    static float distance_squared(const ParentCylinder& parent, Vec3 position) {
        return glm::dot(position - parent.point, position - parent.point);
    }

    ParentCylinder on_piece(std::size_t piece, Vec3 position) const {
        const Point& from = points_[piece];
        const Point& to = points_[piece + 1];
        const Vec3 step = to.position - from.position;
        const float t = saturate(glm::dot(position - from.position, step) /
                                 std::max(glm::dot(step, step), 1e-24F));
        return {from.position + step * t, normalize_or(step, kUp), mix(from.radius, to.radius, t)};
    }

    std::span<const Point> points_;
    std::size_t piece_ = 0;
};

}  // namespace tw
