#include "core/environment/environment.h"
#include "core/base/lanes.h"

namespace tw {
namespace {

// Value noise at two points, within ±1, with one bump to a unit.
TW_HOT Vec2 bumps_at(Vec3 first, Vec3 second) {
    const std::array points{glm::clamp(first, -1e6F, 1e6F), glm::clamp(second, -1e6F, 1e6F)};
    std::array<float, kLanes> corners;
    for_each_lane([&](std::size_t lane) {
        const auto corner = static_cast<int>(lane);
        const Vec3 point = choose(corner < 8, points[0], points[1]);
        float weight = 1;
        std::array<std::uint32_t, 3> cell{};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const int towards_zero = static_cast<int>(point[axis]);
            const int floor =
                towards_zero - (static_cast<float>(towards_zero) > point[axis] ? 1 : 0);
            const float t = smoothstep(0, 1, point[axis] - static_cast<float>(floor));
            const int far = corner >> axis & 1;
            weight *= far == 0 ? 1 - t : t;
            cell[axis] = floor + far;
        }
        corners[lane] = weight * signed_field(derive(cell[0], cell[1], cell[2]), 0);
    });
    Vec2 sums(0);
    for (std::size_t corner = 0; corner < 8; ++corner)
        sums += Vec2(corners[corner], corners[corner + 8]);
    return sums;
}

// How far a loose crown of this size may stand out from its shape.
float slack_of(float size, float looseness) {
    return 0.26F * looseness * size;
}

// The distance from a loose crown of this size, which stands out from its shape in billows and
// tufts.
float loosened(float distance, Vec3 point, float size, float looseness) {
    const float most = slack_of(size, looseness);
    if (std::abs(distance) >= 2 * most) return distance;
    const Vec2 bumps = bumps_at(point * (3.3F / size), point * (9 / size));
    return distance - most * smoothstep(2 * most, most, std::abs(distance)) *
                          (0.08F + 0.61F * bumps.x + 0.31F * bumps.y);
}

// Seen from azimuth 90, -Z is to the right.
Vec3 from_side(Vec3 seen) {
    return {seen.z, seen.y, -seen.x};
}

// In the outline's heights.
float outline_distance(const Environment& around, Vec3 point) {
    const Vec2 in_front(point.x, point.y);
    const Vec2 in_side(-point.z, point.y);
    if (around.front && around.side) {
        // Each level slice is rounded, and still reaches every part of both outlines.
        const float deepest_front = around.front->most_swell(point.y) + 1e-4F;
        const float deepest_side = around.side->most_swell(point.y) + 1e-4F;
        const float corner = 0.8F - square(around.front->swell(in_front) / deepest_front) -
                             square(around.side->swell(in_side) / deepest_side);
        return std::max({around.front->distance(in_front), around.side->distance(in_side),
                         corner * std::min(deepest_front, deepest_side) / 2});
    }
    const OutlineView& view = around.front ? *around.front : *around.side;
    const Vec2 place = around.front ? in_front : in_side;
    // The picture says nothing of its near and far sides, so those billow.
    const Vec2 bumps = glm::abs(bumps_at(point * 4.5F, point * 11.F));
    const float swell =
        view.swell(place) * around.outline.depth * (0.72F + 0.52F * bumps.x + 0.3F * bumps.y);
    return std::max(view.distance(place),
                    0.7F * (std::abs(around.front ? point.z : point.x) - swell));
}

float from_bounds(const Body& body, Vec3 point) {
    return glm::distance(point, glm::clamp(point, body.bounds().lower, body.bounds().upper));
}

// By sphere tracing (Hart 1996).
bool meets(const Body& body, Vec3 from, Vec3 way) {
    const float end = glm::distance(from, body.bounds().centre()) + body.bounds().radius();
    float along = 0;
    for (int step = 0; step < 24 && along < end; ++step) {
        const float free = body.distance(from + way * along);
        if (free <= 0.03F * std::min(along, body.bounds().radius())) return true;
        along += free;
    }
    return false;
}

}  // namespace

bool Environment::has_crown() const {
    return front || side || std::ranges::any_of(bodies, &SceneShape::holds_crown, &Body::shape);
}

bool Environment::confines() const {
    return front || side || std::ranges::any_of(bodies, &SceneShape::confines, &Body::shape);
}

bool Environment::has_obstacles() const {
    return !std::ranges::all_of(bodies, &SceneShape::holds_crown, &Body::shape);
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

[[gnu::flatten]] float Environment::crown_distance(Vec3 point) const {
    float least = kHuge;
    if (front || side)
        least = loosened(height * outline_distance(*this, point / height), point, 0.6F * height,
                         outline.looseness);
    for (const Body& body : bodies) {
        if (!body.shape().holds_crown()) continue;
        if (least < kHuge && from_bounds(body, point) - body.girth() / 2 > std::max(least, 0.F))
            continue;
        least = std::min(
            least, loosened(body.distance(point), point, body.girth(), body.shape().looseness));
    }
    return least;
}

[[gnu::flatten]] bool Environment::is_in_crown(Vec3 point) const {
    if (front || side) return crown_distance(point) < 0;
    return std::ranges::any_of(bodies, [&](const Body& body) {
        if (!body.shape().holds_crown() ||
            !body.bounds().grown(body.girth() / 2).overlaps({point, point}))
            return false;
        const float distance = body.distance(point);
        const float looseness = body.shape().looseness;
        const bool is_sure = std::abs(distance) > slack_of(body.girth(), looseness);
        return (is_sure ? distance : loosened(distance, point, body.girth(), looseness)) < 0;
    });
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

float Environment::obstacle_distance(Vec3 point, float far) const {
    float least = kHuge;
    for (const Body& body : bodies) {
        if (body.shape().holds_crown()) continue;
        const float from_box = from_bounds(body, point);
        if (from_box > std::max(least, 0.F)) continue;
        least = std::min(least, from_box > far ? from_box : body.distance(point));
    }
    return least;
}

SkyLight Environment::light_at(Vec3 point) const {
    constexpr int kRays = 20;
    constexpr float kThroughFoliage = 0.25F;
    SkyLight light;
    for (int ray = 0; ray < kRays; ++ray) {
        const float up = (static_cast<float>(ray) + 0.5F) / kRays;
        const float angle = kGoldenAngle * static_cast<float>(ray);
        const Vec3 way =
            Vec3(std::cos(angle), 0, std::sin(angle)) * std::sqrt(1 - up * up) + kUp * up;
        float passed = 1;
        for (const Body& body : bodies) {
            if (passed > 0 && !body.shape().holds_crown() && meets(body, point, way))
                passed *= body.shape().role == ShapeRole::neighbour ? kThroughFoliage : 0;
        }
        light.share -= (1 - passed) / kRays;
        light.brighter -= way * Vec3(1, 0, 1) * ((1 - passed) / kRays);
    }
    light.share = saturate(light.share);
    return light;
}

}  // namespace tw
