#include "core/foliage/heads_apart.h"

#include <algorithm>

namespace tw {
namespace {

constexpr std::size_t kMostCopies = 1500;
constexpr int kRounds = 4;

// A long body is kept clear by its girth.
Sphere room_of(const Box& body, const Placement& copy) {
    const Vec3 size = body.size();
    return {copy.position + unpack(copy.orientation) * body.centre() * copy.size,
            copy.size * (size.x + size.y + size.z - std::max({size.x, size.y, size.z})) / 4};
}

void sort_along_x(std::span<Sphere> rooms) {
    std::ranges::stable_sort(rooms, {}, [](const Sphere& room) { return room.centre.x; });
}

// Each copy goes `share` of the way out of every room but its own.
void turn_out_of(std::span<const Sphere> rooms, float share, const Box& body,
                 std::span<Placement> copies) {
    constexpr float kMostTurn = 0.22F;  // In radians.
    const float widest = std::ranges::max(rooms, {}, &Sphere::radius).radius;
    for (Placement& copy : copies) {
        const Sphere own = room_of(body, copy);
        const float reach = own.radius + widest;
        Vec3 push(0);
        for (auto other = std::ranges::lower_bound(
                 rooms, own.centre.x - reach, {}, [](const Sphere& room) { return room.centre.x; });
             other != rooms.end() && other->centre.x < own.centre.x + reach; ++other) {
            const Vec3 way = own.centre - other->centre;
            const float apart = own.radius + other->radius;
            if (glm::dot(way, way) < apart * apart)
                push += normalize_or(way, Vec3(0)) * (share * (apart - glm::length(way)));
        }
        if (push == Vec3(0)) continue;
        const Vec3 arm = own.centre - copy.position;
        const Vec3 turn = glm::cross(arm, push) / (glm::dot(arm, arm) + 1e-12F);
        const Vec3 half = turn * (kMostTurn / 2 / std::max(glm::length(turn), kMostTurn));
        copy.orientation = pack(glm::normalize(Quat(1, half) * unpack(copy.orientation)));
    }
}

}  // namespace

std::vector<Sphere> turn_heads_apart(const Box& head, std::span<Placement> copies) {
    if (copies.empty() || copies.size() > kMostCopies || head.empty()) return {};
    std::vector<Sphere> rooms(copies.size());
    for (int round = 0; round <= kRounds; ++round) {
        if (round > 0) turn_out_of(rooms, 0.5F, head, copies);
        std::ranges::transform(copies, rooms.begin(),
                               [&](const Placement& copy) { return room_of(head, copy); });
        sort_along_x(rooms);
    }
    return rooms;
}

void turn_from_heads(std::vector<Sphere> heads, const Box& leaves, std::span<Placement> copies) {
    if (heads.empty() || copies.size() > 2 * kMostCopies || leaves.empty()) return;
    sort_along_x(heads);
    for (int round = 0; round < kRounds; ++round) turn_out_of(heads, 1, leaves, copies);
}

}  // namespace tw
