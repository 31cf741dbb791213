#include "core/structure/environment/spots.h"

#include "core/document/wood.h"

namespace tw {
namespace {

// The heights at which it passes over or under a place, from the top.
std::vector<float> crossings_of(const Body& body, Vec3 place) {
    constexpr std::size_t kMostCrossings = 64;
    const float gap = 1e-4F * body.bounds().radius();
    std::vector<float> heights;
    place.y = body.bounds().upper.y + 1;
    while (heights.size() < kMostCrossings) {
        const std::optional<Contact> hit =
            body.first_hit(place, -kUp, place.y - body.bounds().lower.y + 1);
        if (!hit) break;
        place.y = heights.emplace_back(hit->point.y) - gap;
    }
    return heights;
}

bool is_ground(const Body& body) {
    return body.shape().role == ShapeRole::ground;
}

// Where one would come out of the building or the post that surrounds it, by the shortest way.
// None if it is in the open.
std::optional<Vec3> way_out(const Surfaces& set, Vec3 place, const Box& all) {
    constexpr int kWays = 16;
    constexpr int kMostOpen = 2;  // Doors and windows.
    constexpr float kKnee = 0.3F;
    constexpr float kOfFront = 0.3F;  // What the front is preferred by.
    const float far = 2 * all.radius() + all.distance_to(place) + 1;
    std::pair<float, Vec3> best{kHuge, place};
    constexpr int kLeastSlopes = 3;  // Of a hillside, which need not close around it.
    constexpr float kSloping = 0.35F;
    int open = 0;
    int slopes = 0;
    for (int index = 0; index < kWays; ++index) {
        const Vec3 way = bearing_of(360.F * static_cast<float>(index) / kWays);
        const std::optional<Contact> hit =
            set.first_hit(place + kUp * kKnee + way * far, -way, far);
        if (!hit) {
            ++open;
            continue;
        }
        slopes += hit->normal.y > kSloping ? 1 : 0;
        const float cost = (far - hit->distance) * (1 - kOfFront * way.z);
        if (cost < best.first) best = {cost, hit->point + way * (kKnee / 3)};
    }
    // At the foot of a mound, that is still on it.
    best.second.y = set.height_under(best.second);
    // A walled garden is open to the sky.
    const bool is_roofed = set.first_hit(place + kUp * kKnee, kUp, far).has_value();
    return (open <= kMostOpen || slopes >= kLeastSlopes) && is_roofed ? std::optional(best.second)
                                                                      : std::nullopt;
}

}  // namespace

std::optional<Vec3> place_on_ground(const Surfaces& set, Vec3 spot) {
    constexpr float kAsClicked = 0.02F;
    std::optional<Vec3> best;
    const auto cost = [&](float height) {
        return spot.y == 0 ? -height : std::abs(height - spot.y);
    };
    for (const Body& body : set.bodies) {
        const std::vector<float> heights =
            is_ground(body) ? crossings_of(body, spot) : std::vector<float>();
        for (std::size_t i = 0; i < heights.size(); ++i) {
            // Every second one is an underside, unless it is the very one that was clicked.
            const bool is_top = i % 2 == 0 || (spot.y != 0 && cost(heights[i]) < kAsClicked);
            if (is_top && (!best || cost(heights[i]) < cost(best->y)))
                best = Vec3(spot.x, heights[i], spot.z);
        }
    }
    return best;
}

Vec3 foot_of_tree(const Surfaces& set, Vec3 spot, Warnings& doubts) {
    const auto ground = std::ranges::find_if(set.bodies, is_ground);
    if (ground == set.bodies.end()) return Vec3(0);
    if (const std::optional<Vec3> own = place_on_ground(set, spot)) return *own;
    const Box& box = ground->bounds();
    // A spot that was chosen close by is on the meadow, and its roots may still reach the ground.
    if (spot != Vec3(0) && box.distance_to({spot.x, box.centre().y, spot.z}) < box.radius())
        return {spot.x, std::max(box.lower.y, std::min(0.F, box.upper.y)), spot.z};
    const Vec3 above(box.centre().x, box.upper.y, box.centre().z);
    const Vec3 foot = place_on_ground(set, above * Vec3(1, 0, 1))
                          .value_or(ground->nearest(above, kHuge).value_or(Contact{above}).point);
    doubts.push_back(
        fmt::format("No ground passes over or under the tree's spot, so it stands at {:.2f}, "
                    "{:.2f}, {:.2f}. To "
                    "choose another, set direction.spot",
                    foot.x, foot.y, foot.z));
    return foot;
}

Vec3 foot_of_climber(const Surfaces& set, Vec3 spot, Warnings& doubts) {
    constexpr float kFarthest = 4;  // That it will creep, in metres.
    constexpr float kBeside = 0.15F;
    Box all;
    for (const Body& body : set.bodies) all.add(body.bounds());
    Vec3 foot =
        spot.y != 0
            ? spot
            : place_on_ground(set, spot).value_or(Vec3(spot.x, set.meadow_at(spot), spot.z));
    if (all.empty()) return foot;
    if (const std::optional<Vec3> outside = way_out(set, foot, all)) return *outside;
    const std::optional<Contact> near = set.nearest(foot, kHuge);
    if (!near || near->distance < kFarthest) return foot;
    // The middle of its front, which is the side that is first seen.
    const Vec3 before(all.centre().x, all.lower.y + kBeside, all.upper.z + kBeside);
    const Contact front = set.nearest(before, kHuge).value_or(*near);
    foot = front.point + front.normal * kBeside;
    // The nearest point may be on the eaves.
    if (const Vec3 below(foot.x, set.height_under(foot), foot.z); set.nearest(below, kFarthest))
        foot = below;
    doubts.push_back(fmt::format(
        "The climber's spot is {:.3g} m from anything to climb, so it starts at {:.2f}, {:.2f}, "
        "{:.2f}. To choose another, set direction.spot",
        near->distance, foot.x, foot.y, foot.z));
    return foot;
}

float level_of_meadow(const Surfaces& set, Vec3 foot) {
    constexpr float kLeastProud = 0.25F;
    constexpr float kGap = 0.02F;  // So that a floor is not drawn in the same plane.
    float level = kHuge;
    for (const Body& body : set.bodies) {
        const Box& box = body.bounds();
        const bool is_solid = crossings_of(body, box.centre()).size() % 2 == 0;
        const bool is_sunk = box.lower.y < kGap && box.upper.y > kLeastProud &&
                             (!is_ground(body) || (is_solid && foot.y >= 0));
        level = std::min(level, is_sunk ? 0 : box.lower.y - (is_ground(body) ? kGap : 0));
    }
    return set.bodies.empty() ? 0 : level;
}

}  // namespace tw
