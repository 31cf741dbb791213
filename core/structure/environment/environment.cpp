#include "core/structure/environment/environment.h"

namespace tw {
namespace {

// Seen from azimuth 90, -Z is to the right.
Vec3 from_side(Vec3 seen) {
    return {seen.z, seen.y, -seen.x};
}

}  // namespace

bool Environment::has_crown() const {
    return front || side || std::ranges::any_of(bodies, &SceneShape::holds_crown, &Body::shape);
}

bool Environment::confines() const {
    return front || side || std::ranges::any_of(bodies, &SceneShape::confines, &Body::shape);
}

bool Environment::has_obstacles() const {
    return std::ranges::any_of(bodies, &Body::is_in_the_way);
}

bool Environment::has_forces() const {
    return std::ranges::any_of(bodies, &SceneShape::is_force, &Body::shape);
}

Vec3 Environment::force_at(Vec3 point, int level) const {
    Vec3 sum(0);
    for (const Body& body : bodies) sum += body.force_at(point, level);
    return sum;
}

Box Environment::crown_bounds() const {
    Box box;
    if (front || side) {
        Box seen = (front ? front : side)->bounds();
        seen.upper.z *= 1.2F * outline.depth;
        seen.lower.z = -seen.upper.z;
        if (front && side) {
            seen.lower.z = -side->bounds().upper.x;
            seen.upper.z = -side->bounds().lower.x;
        }
        for (const Vec3 corner : {seen.lower, seen.upper})
            box.add(height * (front ? corner : from_side(corner)));
    }
    for (const Body& body : bodies) {
        if (body.shape().holds_crown()) box.add(body.bounds());
    }
    return box;
}

float Environment::leafiness_at(Vec3 point) const {
    const float cover = std::min(front ? front->cover(Vec2(point) / height) : 1,
                                 side ? side->cover(Vec2(-point.z, point.y) / height) : 1);
    // Many leaves lie behind each other, so most must go before any sky shows.
    return square(smoothstep(0.3F, 0.9F, cover));
}

std::vector<Vec4> Environment::trunk() const {
    const auto across_at = [](const OutlineView* view, float up) {
        if (view == nullptr || view->trunk().empty()) return 0.F;
        const Polyline& line = view->trunk();
        const auto after =
            std::ranges::lower_bound(line, up, {}, [](Vec3 point) { return point.y; });
        if (after == line.begin() || after == line.end())
            return (after == line.begin() ? line.front() : line.back()).x;
        return mix((after - 1)->x, after->x, (up - (after - 1)->y) / (after->y - (after - 1)->y));
    };
    const OutlineView* shown = front && !front->trunk().empty() ? front.get() : side.get();
    std::vector<Vec4> line;
    for (const Vec3 point : shown == nullptr ? Polyline() : shown->trunk())
        line.push_back(height * Vec4(across_at(front.get(), point.y), point.y,
                                     -across_at(side.get(), point.y), point.z));
    return line;
}

}  // namespace tw
