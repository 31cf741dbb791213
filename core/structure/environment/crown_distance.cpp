// How far points are from the crown volume of an environment.
#include "core/base/lanes.h"
#include "core/structure/environment/body_distance.h"
#include "core/structure/environment/bumps.h"
#include "core/structure/environment/environment.h"

namespace tw {
namespace {

using Distances = std::array<float, kLanes>;

// A loose crown stands out from its shape in billows and tufts.
struct Looseness {
    Looseness(float crown_size, float looseness)
        : size(crown_size), most(0.26F * looseness * size) {}

    bool reaches(float distance) const { return std::abs(distance) < 2 * most; }
    // Only where it reaches.
    [[gnu::always_inline]] float applied(float distance, Vec3 point, const Bumps& bumps) const {
        return distance - most * smoothstep(2 * most, most, std::abs(distance)) *
                              (0.08F + 0.61F * bumps.at(point * (3.3F / size)) +
                               0.31F * bumps.at(point * (9 / size)));
    }
    float operator()(float distance, Vec3 point) const {
        return reaches(distance) ? applied(distance, point, shared_bumps()) : distance;
    }

    float size;
    float most;
};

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
    const Vec2 bumps =
        glm::abs(Vec2(shared_bumps().at(point * 4.5F), shared_bumps().at(point * 11.F)));
    const float swell =
        view.swell(place) * around.outline.depth * (0.72F + 0.52F * bumps.x + 0.3F * bumps.y);
    return std::max(view.distance(place),
                    0.7F * (std::abs(around.front ? point.z : point.x) - swell));
}

float distance_from_pictures(const Environment& around, Vec3 point) {
    if (!around.front && !around.side) return kHuge;
    return Looseness(0.6F * around.height, around.outline.looseness)(
        around.height * outline_distance(around, point / around.height), point);
}

bool may_be_nearer(const Body& body, Vec3 point, float least) {
    return body.bounds().distance_to(point) - body.girth() / 2 <= std::max(least, 0.F);
}

// Lowers each of `least` to its point's distance from this crown.
void take_nearer(const Body& body, const Bumps& bumps, const Lanes<Vec3>& points,
                 Distances& least) {
    Distances own;
    const auto is_wanted = [&](std::size_t lane) { return own[lane] < kHuge; };
    const auto any_lane = [](auto test) {
        int count = 0;
        for_each_lane([&](std::size_t lane) { count += test(lane) ? 1 : 0; });
        return count > 0;
    };
    for_each_lane([&](std::size_t lane) {
        own[lane] = may_be_nearer(body, points[lane], least[lane]) ? 0 : kHuge;
    });
    if (!any_lane(is_wanted)) return;
    with_distance_of(body, [&](const auto distance) {
        for_each_lane([&](std::size_t lane) {
            const float found = distance(points[lane]);
            own[lane] = is_wanted(lane) ? found : kHuge;
        });
    });
    const Looseness loose(body.girth(), body.shape().looseness);
    if (any_lane([&](std::size_t lane) { return loose.reaches(own[lane]); })) {
        for_each_lane([&](std::size_t lane) {
            const float loosened = loose.applied(own[lane], points[lane], bumps);
            own[lane] = loose.reaches(own[lane]) ? loosened : own[lane];
        });
    }
    for_each_lane([&](std::size_t lane) {
        const float before = least[lane];
        least[lane] = own[lane] < before ? own[lane] : before;
    });
}

}  // namespace

[[gnu::flatten]] float Environment::crown_distance(Vec3 point) const {
    float least = distance_from_pictures(*this, point);
    for (const Body& body : bodies) {
        if (body.shape().holds_crown() && may_be_nearer(body, point, least))
            least = std::min(least, Looseness(body.girth(), body.shape().looseness)(
                                        body.distance(point), point));
    }
    return least;
}

Buffer<float> Environment::crown_distances(std::span<const Vec3> points) const {
    Buffer<float> distances(points.size());
    if (std::ranges::any_of(
            bodies, [](const Body& body) { return body.shape().holds_crown() && body.mesh(); })) {
        std::ranges::transform(points, distances.begin(),
                               [&](Vec3 point) { return crown_distance(point); });
        return distances;
    }
    for (std::size_t first = 0; first < points.size(); first += kLanes) {
        const std::size_t count = std::min(kLanes, points.size() - first);
        Lanes<Vec3> some;
        Distances least;
        for (std::size_t lane = 0; lane < kLanes; ++lane)
            some.set(lane, points[first + std::min(lane, count - 1)]);
        least.fill(kHuge);
        for (std::size_t lane = 0; (front || side) && lane < count; ++lane)
            least[lane] = distance_from_pictures(*this, some[lane]);
        for (const Body& body : bodies) {
            if (body.shape().holds_crown())
                vectorised<take_nearer>(body, shared_bumps(), some, least);
        }
        std::copy_n(least.begin(), count, &distances[first]);
    }
    return distances;
}

}  // namespace tw
