#include "core/structure/environment/surfaces.h"

namespace tw {

bool Surfaces::has_ground() const {
    return std::ranges::any_of(
        bodies, [](const Body& body) { return body.shape().role == ShapeRole::ground; });
}

std::optional<Contact> Surfaces::nearest(Vec3 point, float reach) const {
    std::optional<Contact> best;
    for (const Body& body : bodies) {
        if (const auto own = body.nearest(point, best ? best->distance : reach)) best = own;
    }
    return best;
}

std::optional<Contact> Surfaces::first_hit(Vec3 from, Vec3 way, float reach) const {
    std::optional<Contact> best;
    for (const Body& body : bodies) {
        if (const auto own = body.first_hit(from, way, best ? best->distance : reach)) best = own;
    }
    return best;
}

bool Surfaces::is_broad(const Contact& at, float width) const {
    const Vec3 one = perpendicular(at.normal);
    return std::ranges::all_of(std::array{one, glm::cross(at.normal, one)}, [&](Vec3 way) {
        return nearest(at.point + way * width, width / 8) ||
               nearest(at.point - way * width, width / 8);
    });
}

float Surfaces::height_under(Vec3 point) const {
    const float meadow = meadow_at(point);
    const std::optional<Contact> hit =
        point.y > meadow ? first_hit(point, -kUp, point.y - meadow) : std::nullopt;
    return hit ? hit->point.y : meadow;
}

Vec3 Surfaces::rise_around(Vec3 foot, float radius) const {
    constexpr int kSamples = 8;
    constexpr float kSteepest = 0.85F;
    if (!has_ground() || radius <= 0) return rise;
    Vec3 sum(0);
    for (int sample = 0; sample < kSamples; ++sample) {
        const float angle = kTau * static_cast<float>(sample) / kSamples;
        const Vec3 way(std::sin(angle), 0, std::cos(angle));
        const float height = height_under(foot + (way + 2.F * kUp) * radius) - foot.y;
        sum += way * (std::clamp(height / radius, -2.F, 2.F) * 2 / kSamples);
    }
    return sum * (kSteepest / std::max(glm::length(sum), kSteepest));
}

bool Surfaces::walk(Walker& walker, float step, float clearance, float grip) const {
    const Vec3 from = walker.position;
    Vec3 to = from + walker.heading * step;
    std::optional<Contact> contact = first_hit(from, walker.heading, step + clearance / 2);
    if (!contact) contact = nearest(to, grip);
    const float above = to.y - meadow_at(to);
    walker.is_on_meadow = above < clearance || (!contact && above < grip);
    if (walker.is_on_meadow && contact && contact->point.y > meadow_at(to) + clearance / 2)
        walker.is_on_meadow = false;
    if (walker.is_on_meadow) contact = {to - kUp * above, glm::normalize(kUp - rise), above};
    if (!contact) {
        walker.position = to;
        return false;
    }
    to = contact->point + contact->normal * clearance;
    // In a narrow corner, that place may be beyond the other wall.
    const float length = glm::distance(from, to);
    const std::optional<Contact> wall =
        length > 0 ? first_hit(from, (to - from) / length, length + clearance / 4) : std::nullopt;
    walker.position = wall ? mix(from, wall->point, 0.5F) : to;
    const Vec3 normal = wall ? wall->normal : contact->normal;
    const Vec3 turned = Quat(walker.normal, normal) * walker.heading;
    walker.heading =
        normalize_or(turned - normal * glm::dot(turned, normal), perpendicular(normal));
    walker.normal = normal;
    return true;
}

}  // namespace tw
